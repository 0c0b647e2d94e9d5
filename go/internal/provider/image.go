package provider

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // for image.Decode

	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/model"
)

const (
	// maxSide is Anthropic's limit beyond 20 images. Holding every image to it keeps the 21st from changing the first 20.
	maxSide = 2000
	// maxImageBytes is 5 MB as base64, the limit of the strictest hosts.
	maxImageBytes = 5_000_000 / 4 * 3
	// maxPixels bounds the memory that decoding takes, which a small file can ask for.
	maxPixels = 150_000_000
)

// scaled saves decoding an image again for each request that holds it.
var scaled = recent.Cache[[sha256.Size]byte, []part]{Size: 128}

// imageParts returns an image that every provider accepts, after a note if it had to be changed.
func imageParts(picture *model.Image) []part {
	size, _, err := image.DecodeConfig(bytes.NewReader(picture.Data))
	switch {
	case err != nil:
		return []part{{text: "(The image is damaged, and is not shown.)"}}
	case max(size.Width, size.Height) <= maxSide && len(picture.Data) <= maxImageBytes:
		return []part{{image: picture}}
	case int64(size.Width)*int64(size.Height) > maxPixels:
		return []part{{text: fmt.Sprintf("(The image is %d by %d pixels, which is too large to show.)", size.Width, size.Height)}}
	}
	key := sha256.Sum256(picture.Data)
	parts, found := scaled.Get(key)
	if !found {
		parts = scaleDown(picture.Data)
		scaled.Put(key, parts)
	}
	return parts
}

func scaleDown(data []byte) []part {
	source, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return []part{{text: "(The image is too large to show, and cannot be scaled down: " + err.Error() + ".)"}}
	}
	was := source.Bounds().Size()
	longest := max(was.X, was.Y)
	for side := min(longest, maxSide); ; side = side * 3 / 4 {
		small := image.NewRGBA(image.Rect(0, 0, max(was.X*side/longest, 1), max(was.Y*side/longest, 1)))
		draw.BiLinear.Scale(small, small.Bounds(), source, source.Bounds(), draw.Src, nil)
		// Neither encoder fails on an image of this size and a buffer.
		encoded, mediaType := new(bytes.Buffer), "image/png"
		if format != "jpeg" {
			_ = png.Encode(encoded, small)
		}
		if format == "jpeg" || encoded.Len() > maxImageBytes && small.Opaque() {
			encoded, mediaType = new(bytes.Buffer), "image/jpeg"
			_ = jpeg.Encode(encoded, small, &jpeg.Options{Quality: 90})
		}
		if now := small.Bounds().Size(); encoded.Len() <= maxImageBytes {
			note := fmt.Sprintf("(The image is %d by %d pixels, and is shown at %d by %d.)", was.X, was.Y, now.X, now.Y)
			return []part{{text: note}, {image: &model.Image{MediaType: mediaType, Data: encoded.Bytes()}}}
		}
	}
}
