package sound

import (
	"encoding/json"
	"testing"
)

func TestAFriendWhoseVolumeIsLeftOutIsHeard(t *testing.T) {
	s := Defaults()
	if err := json.Unmarshal([]byte(`{"friends": {"Ada": {"muted": false}, "Bo": {"volume": 0}}}`), &s); err != nil {
		t.Fatal(err)
	}
	if s.Meet("a1", "Ada").Volume != 1 || s.Meet("b2", "Bo").Volume != 0 {
		t.Errorf("got %v", s.Players)
	}
}
