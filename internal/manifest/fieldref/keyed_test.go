package fieldref

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestResolveFindsAnItemByItsKeys(t *testing.T) {
	var object any
	require.NoError(t, json.Unmarshal([]byte(`{"tags": ["a", "b,]"], "ports": [
		{"port": 53, "name": "x"}, {"port": 53, "protocol": "UDP", "name": "y"}, {"port": 80}]}`), &object))
	for text, want := range map[string]string{
		`ports[port=53,protocol="UDP"].name`: "ports[1].name",
		`ports[port=53,protocol="TCP"].name`: "ports[0].name",
		`ports[port=80]`:                     "ports[2]",
		`ports[port="80"]`:                   "ports",
		`tags[="b,]"]`:                       "tags[1]",
	} {
		path, _ := Resolve(text, object)
		assert.Equal(t, want, path.String(), text)
	}
}
