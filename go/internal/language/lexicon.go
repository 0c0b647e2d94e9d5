package language

// Lexicon is as much of a language's spelling as it takes to find a program in a reply. It is no grammar.
type Lexicon struct {
	// FenceTags mark a fenced block as this language's, in lower case. The arm's id and extensions always do.
	FenceTags []string
	// Keywords are the words that open a statement or join two expressions.
	Keywords []string
	// NameEndings are the marks that end a sentence and may also end a name, as ! does in save!.
	NameEndings string
	// Literals are the comments, strings and whatever else may hold any text. Of two that could open, the first does.
	Literals []Literal
}

// Literal is one kind of comment or string.
type Literal struct {
	// Open and Close are its markers. With no Close it ends with its line. A %s in both is a delimiter that the author chooses.
	Open, Close string
	// Multiline lets it hold line breaks.
	Multiline bool
	// Escapes makes a backslash hide the character after it.
	Escapes bool
	// Embed, if set, opens code inside it, which lasts to the matching }.
	Embed string
	// Operand is true if Open is also an operator, and so opens a literal only where a value is due.
	Operand bool
	// Character is true if it holds one character or one escape, and Open means something else before any other text.
	Character bool
}
