package runs

import (
	"maps"
	"net/url"
	"strconv"
)

// pager is a page's place among its fellows. An address is empty if there is no such page.
type pager struct {
	Page, Pages                 int
	First, Previous, Next, Last string
	// from and to bound the page's items.
	from, to int
}

// newPager gives the page that is nearest to the one asked for. Each address keeps query.
func newPager(query url.Values, page, items, perPage int) pager {
	p := pager{Pages: max((items+perPage-1)/perPage, 1)}
	p.Page = min(max(page, 1), p.Pages)
	p.from, p.to = (p.Page-1)*perPage, min(p.Page*perPage, items)
	address := func(page int) string {
		own := url.Values{"page": {strconv.Itoa(page)}}
		maps.Copy(own, query)
		return "?" + own.Encode()
	}
	if p.Page > 1 {
		p.First, p.Previous = address(1), address(p.Page-1)
	}
	if p.Page < p.Pages {
		p.Next, p.Last = address(p.Page+1), address(p.Pages)
	}
	return p
}
