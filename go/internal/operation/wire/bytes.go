package wire

// Bytes crosses as a string in Base64, which is also its form in JSON.
type Bytes []byte
