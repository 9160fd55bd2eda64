package replay

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
)

var uidPlaceholder = regexp.MustCompile(`\$UID\(([^)]*)\)`)

// uids knows the objects that a client has created, so that a case can refer to an owner.
type uids struct {
	// latest is by name, and names by UID.
	latest, names map[string]string
}

func newUIDs() uids { return uids{map[string]string{}, map[string]string{}} }

func (u uids) note(resp Response) {
	var created struct{ Metadata struct{ Name, UID string } }
	if resp.Code == http.StatusCreated && json.Unmarshal(resp.Body, &created) == nil {
		u.latest[created.Metadata.Name], u.names[created.Metadata.UID] = created.Metadata.UID, created.Metadata.Name
	}
}

// expand fills in each $UID(NAME).
func (u uids) expand(body []byte) (expanded []byte, err error) {
	expanded = uidPlaceholder.ReplaceAllFunc(body, func(placeholder []byte) []byte {
		uid, known := u.latest[string(uidPlaceholder.FindSubmatch(placeholder)[1])]
		if !known {
			err = fmt.Errorf("%s names no object that has been created", placeholder)
		}
		return []byte(uid)
	})
	return expanded, err
}

// abbreviate undoes expand. It is for the keys of managedFields, which hold the UIDs of owners.
func (u uids) abbreviate(key string) string {
	return uuid.ReplaceAllStringFunc(key, func(uid string) string {
		if name, known := u.names[uid]; known {
			return "$UID(" + name + ")"
		}
		return uid
	})
}
