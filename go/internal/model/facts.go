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

// Cost is the price of one request, or nil if there are no prices.
func (f Facts) Cost(u Usage) *float64 {
	p := f.Prices
	if p == nil {
		return nil
	}
	if f.Long != nil && u.Prompt() > f.LongAbove {
		p = f.Long
	}
	cached := func(tokens int64, price *float64) float64 {
		if price == nil {
			price = &p.Input
		}
		return float64(tokens) * *price
	}
	total := float64(u.Input)*p.Input + float64(u.Output)*p.Output + cached(u.CacheRead, p.CacheRead) + cached(u.CacheWrite, p.CacheWrite)
	return new(total / 1e6)
}
