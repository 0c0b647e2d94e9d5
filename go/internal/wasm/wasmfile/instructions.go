package wasmfile

// SkipLocals passes over the declarations that start a function's body.
func (c *Cursor) SkipLocals() {
	for range 2 * c.Count() { // a count and a type for each run of locals
		c.Number()
	}
}

// SkipInstruction passes over the next instruction, which must be there. It reports false for one that it does not know,
// which includes all that touch a table but call_indirect.
func (c *Cursor) SkipInstruction() bool {
	op, numbers := c.Rest[0], 0
	switch c.Rest = c.Rest[1:]; {
	case op >= 0x45 && op <= 0xc4, op <= 0x01, op == 0x05, op == 0x0a, op == 0x0b, op == 0x0f, op == 0x1a, op == 0x1b:
		// arithmetic, unreachable, nop, else, throw_ref, end, return, drop and select
	case op >= 0x20 && op <= 0x24, op >= 0x3f && op <= 0x42, op <= 0x04, op == 0x08, op == 0x0c, op == 0x0d, op == 0x10:
		numbers = 1 // variables, the memory's size, integers, blocks, throw, branches and call
	case op >= 0x28 && op <= 0x3e, op == 0x11:
		numbers = 2 // loads, stores and call_indirect
	case op == 0x0e: // br_table
		numbers = c.Count() + 1
	case op == 0x43: // f32.const
		c.Rest = c.Rest[min(4, len(c.Rest)):]
	case op == 0x44: // f64.const
		c.Rest = c.Rest[min(8, len(c.Rest)):]
	case op == 0x1f: // try_table
		c.Number()
		for range c.Count() {
			if catchesOneTag := c.Number() < 2; catchesOneTag {
				c.Number()
			}
			c.Number()
		}
	case op == 0xfc:
		switch sub := c.Number(); sub {
		case 10: // memory.copy
			numbers = 2
		case 11: // memory.fill
			numbers = 1
		default:
			return sub < 8 // saturating conversions
		}
	default:
		return false
	}
	// A negative constant may be too long for Number.
	for ; numbers > 0 && len(c.Rest) > 0; c.Rest = c.Rest[1:] {
		if c.Rest[0] < 0x80 {
			numbers--
		}
	}
	return true
}

// AppendSigned appends a number that is not negative, where a signed one is expected.
func AppendSigned(out []byte, n uint32) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}
