// Package wire says how Go types stand for WIT types, so that no operation marshals by hand.
//
//	bool, string, float64, and sized integers      the same WIT type
//	Bytes                                          a string, in Base64
//	a named string type                            an enum; its value is the case's WIT name
//	*T                                             option<T>
//	[]T                                            list<T>
//	a struct                                       a record; exported fields in WIT order, names in kebab case
//	a struct that embeds Variant                   a variant; one pointer field per case, exactly one of them set
package wire

// Variant marks the struct that embeds it as a WIT variant. A case without a payload is a *Unit.
type Variant struct{}

// Unit is the absence of a payload.
type Unit struct{}
