package reference

import (
	"errors"
	"net/http"
	"net/url"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk/docs"
)

type hit struct {
	docs.Hit
	URL string
}

// search ranks as docs.search does, for an agent that is granted everything. It shows every hit, since an SDK is small.
func (x reference) search(w http.ResponseWriter, r *http.Request, arm *language.Registered) {
	text := r.URL.Query().Get("q")
	view := struct {
		Frame   frame
		Hits    []hit
		Problem string
	}{Frame: newFrame(arm, "", func(*language.Registered) string { return "?" + url.Values{"q": {text}}.Encode() })}
	view.Frame.Query = text
	index := docs.NewIndex(arm.Catalogue(), func(string) bool { return true })
	for {
		found, err := index.Search(docs.Query{Text: text, Offset: uint32(len(view.Hits)), Limit: docs.LongPage})
		if err != nil {
			view.Problem = err.Error()
			if failure, ok := errors.AsType[*apierror.Error](err); ok {
				view.Problem = failure.Message
			}
			x.render(w, http.StatusBadRequest, "search", "Search · "+arm.Name, view)
			return
		}
		for _, h := range found.Hits {
			view.Hits = append(view.Hits, hit{h, address(arm, h.Key)})
		}
		if len(view.Hits) >= int(found.Total) {
			x.render(w, http.StatusOK, "search", "Search · "+arm.Name, view)
			return
		}
	}
}
