package diff

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// The server's own checks are the judge, on a walk of small edits through the strings that they take.
func TestFormatsAgreeWithTheServer(t *testing.T) {
	const uuid = "123e4567-e89b-V2d3-a456-426614174000"
	starts := map[string][]string{
		"uuid3": {strings.Replace(uuid, "V", "3", 1)}, "uuid4": {strings.Replace(uuid, "V", "4", 1)}, "uuid5": {strings.Replace(uuid, "V", "5", 1)},
		"uuid": {strings.Replace(uuid, "V", "1", 1)}, "bsonobjectid": {"507f1f77bcf86cd799439011"}, "hexcolor": {"#fff", "ffffff"}, "ssn": {"123-45-6789"},
		"k8sshortname": {"a", strings.Repeat("a", 63)}, "k8slongname": {"a.b", strings.Repeat("a", 253)}, "hostname": {"a", strings.Repeat("a.", 126) + "com"},
		"date": {"2020-01-01"}, "datetime": {"2020-01-01T00:00:00Z", "2020-01-01t00:00:00.1+01:00"}, "ipv4": {"1.2.3.4", "::ffff:1.2.3.4"},
		"ipv6": {"::", "0000:0000:0000:0000:0000:ffff:255.255.255.255"}, "cidr": {"::/0", "1.2.3.4/8"},
		"mac":   {"0000.5e00.5301", "00-00-5e-00-53-01", strings.Repeat("00:", 19) + "00"},
		"email": {"a@b", `"a" <a@b>`}, "uri": {"/", "*", "a://b"}, "duration": {"0", "1h", "1 day"}, "byte": {"YQ==", "YWJj"},
	}
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune("019afgzAFT-.:/ @=+#\né")
	for name, format := range textFormats {
		t.Run(name, func(t *testing.T) {
			require.NotEmpty(t, starts[name])
			pattern, taken := regexp.MustCompile(format.pattern), slices.Clone(starts[name])
			check := func(text string) bool {
				isTaken := strfmt.Default.Validates(name, text)
				fits := pattern.MatchString(text) && (format.longest == 0 || utf8.RuneCountInString(text) <= int(format.longest))
				require.True(t, isTaken == fits || fits && !format.exact, "%q: the server says %v", text, isTaken)
				return isTaken
			}
			check("")
			for _, text := range taken {
				require.True(t, check(text), text)
			}
			for range 2000 {
				text := []rune(taken[random.IntN(len(taken))])
				at := random.IntN(len(text) + 1)
				edited := string(text[:at]) + strings.Repeat(string(letters[random.IntN(len(letters))]), random.IntN(2)) + string(text[min(at+random.IntN(2), len(text)):])
				if check(edited) {
					taken = append(taken, edited)
				}
			}
		})
	}
}
