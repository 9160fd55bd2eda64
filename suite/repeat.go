package suite

import (
	"errors"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/repeat"
)

func (n node) repeats() (repeats []repeat.Repeat) {
	for _, item := range n.items() {
		at, err := fieldref.Parse(item.at("at").text())
		if err != nil {
			item.at("at").failf("%w", err)
		}
		times, _ := item.at("times").value.(int64)
		from, isGiven := item.at("from").value.(int64)
		if !isGiven {
			from = 1
		}
		text, _ := item.at("text").value.(string)
		if item.has("text") && (text == "" || isGiven) {
			item.failf("text must not be empty, and does not go with from")
		}
		repeats = append(repeats, repeat.Repeat{At: at, Text: text, Times: int(times), From: int(from)})
	}
	return repeats
}

func (n node) repeatIn(docs []*manifest.Document, repeats []repeat.Repeat) ([]*manifest.Document, error) {
	if len(docs) != 1 {
		return nil, n.errorf("repeat needs one object, and the base holds %d; choose with only", len(docs))
	}
	var obj map[string]any
	if err := json.Unmarshal(docs[0].JSON(), &obj); err != nil {
		return nil, n.errorf("%w", err)
	}
	if failed, err := repeat.Expand(obj, repeats); err != nil {
		return nil, n.items()[failed].errorf("%w", err)
	}
	data, err := json.Marshal(obj)
	if err != nil {
		return nil, n.errorf("%w", err)
	}
	written, err := n.doc.FragmentAt(n.path, n.value)
	if err != nil {
		return nil, err
	}
	expanded, err := docs[0].Patched(written, data)
	if err != nil {
		return nil, n.errorf("after repeat, %w", errors.Unwrap(err))
	}
	return []*manifest.Document{expanded}, nil
}
