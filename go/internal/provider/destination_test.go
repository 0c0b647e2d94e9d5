package provider

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
)

func TestAKeyGoesOnlyWhereItBelongs(t *testing.T) {
	const other = "other-key-0123456789"
	t.Setenv("OTHER_KEY", other)
	t.Setenv("WORKSPACE", "wrkspc_1")
	for _, name := range []string{"OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", anthropicToken} {
		t.Setenv(name, dummyKey)
	}
	for _, name := range modeltest.Models {
		provider, _, _ := strings.Cut(name, "/")
		t.Setenv(vendors[provider].customHeaders, "X-Custom: "+dummyKey)
		server := modeltest.Serve(t, func(modeltest.Request) step { return refuse(401, "not "+other) })
		send := func(settings model.Settings) (header http.Header, said string) {
			settings.Name, settings.BaseURL = name, server.URL(name)
			opened, err := Open(settings, model.Patience{})
			require.NoError(t, err)
			said = fail(t, opened, model.Auth)
			return server.Requests()[len(server.Requests())-1].Header, said
		}
		header, said := send(model.Settings{})
		assert.NotContains(t, fmt.Sprint(header), dummyKey)
		assert.Contains(t, said, "no key was sent: name the variable that holds this server's with --api-key-env")

		header, said = send(model.Settings{APIKeyEnv: "OTHER_KEY", HeaderEnv: map[string]string{"anthropic-workspace-id": "WORKSPACE"}})
		assert.NotContains(t, fmt.Sprint(header), dummyKey)
		assert.Contains(t, header.Get("Authorization")+header.Get("X-Api-Key"), other)
		assert.Equal(t, "wrkspc_1", header.Get("Anthropic-Workspace-Id"))
		assert.Contains(t, said, "not [redacted] (the key comes from OTHER_KEY")

		t.Setenv(vendors[provider].urlVariable, server.URL(name)+"/")
		header, _ = send(model.Settings{})
		assert.Contains(t, header.Get("Authorization")+header.Get("X-Api-Key"), dummyKey)
		assert.Equal(t, dummyKey, header.Get("X-Custom"))
	}
}

// Nothing here makes a request.
func TestWhichServersAreTrusted(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "http://localhost:1/mine/v1")
	v := vendors["openai"]
	for address, want := range map[string]bool{
		"": true, openAIURL + "/": true, "http://LOCALHOST:1/mine/v1/chat/completions": true,
		"http://localhost:1/theirs/v1": false, "http://localhost:1/mine/../theirs": false, "http://localhost:2/mine/v1": false,
		"https://localhost:1/mine/v1": false, vendors["anthropic"].ownURL: false,
	} {
		assert.Equal(t, want, v.trusts(v.address(model.Settings{BaseURL: address})), address)
	}
}

func TestOthersSettingsSendOnlyWhatIsLent(t *testing.T) {
	const address = "http://localhost:2"
	lend := func(settings model.Settings, allowed string) string {
		to, err := ParseDestination(allowed)
		require.NoError(t, err)
		settings.Name = "openai/m"
		settings, lacking := Lend(settings, []Destination{to})
		return fmt.Sprint(settings.APIKeyEnv, lacking)
	}
	assert.Equal(t, "[]", lend(model.Settings{BaseURL: address}, "anthropic="+address))
	assert.Equal(t, openAIKey+"[]", lend(model.Settings{BaseURL: address}, "openai="+address+"/v1"))
	assert.Equal(t, "K[]", lend(model.Settings{BaseURL: address, APIKeyEnv: "K"}, "K="+address))
	assert.Equal(t, "K[K="+address+"]", lend(model.Settings{BaseURL: address, APIKeyEnv: "K"}, "openai="+address))
	assert.Equal(t, "[H=https://api.openai.com]", lend(model.Settings{HeaderEnv: map[string]string{"X": "H"}}, "H="+address))
}
