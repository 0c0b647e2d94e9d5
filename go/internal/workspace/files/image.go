package files

import "strings"

// magicBytes is how much of a file imageType needs.
const magicBytes = 12

// imageType returns the media type of an image that starts with start, or "".
func imageType(start []byte) string {
	switch s := string(start); {
	case strings.HasPrefix(s, "\x89PNG\r\n\x1a\n"):
		return "image/png"
	case strings.HasPrefix(s, "\xff\xd8\xff"):
		return "image/jpeg"
	case strings.HasPrefix(s, "GIF87a"), strings.HasPrefix(s, "GIF89a"):
		return "image/gif"
	case len(s) >= magicBytes && s[:4] == "RIFF" && s[8:12] == "WEBP":
		return "image/webp"
	}
	return ""
}
