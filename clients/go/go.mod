// With .git in its path, go fetches it with git alone.
module example.com/gg.git/clients/go

go 1.26.0

require github.com/google/jsonschema-go v0.4.3
