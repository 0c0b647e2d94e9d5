// Trim writes the part of LiteLLM's table of models that package known reads.
//
//	trim TABLE SELLER... >OUT
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/model"
)

// row is a model in the table, whose keys are too many and too loosely typed for a struct.
type row map[string]any

func (r row) number(key string) float64 { n, _ := r[key].(float64); return n }

// price is for a million tokens, without the noise that multiplying leaves.
func (r row) price(key string) *float64 {
	if _, listed := r[key].(float64); !listed {
		return nil
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.10g", r.number(key)*1e6), 64) // it was printed from a number
	return &rounded
}

func (r row) prices(suffix string) *model.Prices {
	input, output := r.price("input_cost_per_token"+suffix), r.price("output_cost_per_token"+suffix)
	if input == nil || output == nil {
		return nil
	}
	return &model.Prices{
		Input: *input, Output: *output,
		CacheRead: r.price("cache_read_input_token_cost" + suffix), CacheWrite: r.price("cache_creation_input_token_cost" + suffix),
	}
}

var longPrompt = regexp.MustCompile(`^input_cost_per_token(_above_(\d+)k_tokens)$`)

func (r row) facts() model.Facts {
	facts := model.Facts{
		Window: int(r.number("max_input_tokens")), MaxOutput: int(r.number("max_output_tokens")), Prices: r.prices(""),
		Reasons: r["supports_reasoning"] == true, ThinksUnasked: r["thinking_always_on"] == true || r["thinking_on_by_default"] == true,
	}
	for key := range r {
		if match := longPrompt.FindStringSubmatch(key); match != nil {
			thousands, _ := strconv.ParseInt(match[2], 10, 64) // it is digits
			if facts.Long == nil || thousands*1000 < facts.LongAbove {
				facts.Long, facts.LongAbove = r.prices(match[1]), thousands*1000
			}
		}
	}
	return facts
}

func main() {
	data, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var table map[string]row
	if err := json.Unmarshal(data, &table); err != nil {
		log.Fatal(err)
	}
	kept := map[string]model.Facts{}
	for name, r := range table {
		seller, _ := r["litellm_provider"].(string)
		if !slices.Contains(os.Args[2:], seller) || r["mode"] != "chat" && r["mode"] != "responses" {
			continue
		}
		// A model may be listed both with and without its seller's name, and the first is the fuller entry.
		if key := seller + "/" + strings.TrimPrefix(name, seller+"/"); key == name || table[key] == nil {
			kept[key] = r.facts()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(kept); err != nil {
		log.Fatal(err)
	}
}
