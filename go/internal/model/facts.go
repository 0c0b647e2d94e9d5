package model

// Facts are what is published about a model. A figure that is not is zero.
type Facts struct {
	// Window is how many tokens a request may hold, and MaxOutput how many a reply may.
	Window    int     `json:"window,omitempty"`
	MaxOutput int     `json:"maxOutput,omitempty"`
	Prices    *Prices `json:"prices,omitempty"`
	// Long are the prices of a request of more than LongAbove tokens.
	Long      *Prices `json:"long,omitempty"`
	LongAbove int64   `json:"longAbove,omitempty"`
	// Reasons says that it can reason, and ThinksUnasked that it does so unless told otherwise.
	Reasons       bool `json:"reasons,omitempty"`
	ThinksUnasked bool `json:"thinksUnasked,omitempty"`
}
