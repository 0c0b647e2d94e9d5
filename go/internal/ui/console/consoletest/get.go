package consoletest

import (
	"net/http"
	"net/http/httptest"
)

// Get asks a handler for an address, with no browser and no guard.
func Get(handler http.Handler, address string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response
}
