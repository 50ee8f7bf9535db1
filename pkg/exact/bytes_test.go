package exact

import "testing"

func TestBytesReadBackAndAreRefusedWhenCutShort(t *testing.T) {
	large := Surd(-1<<62, 1<<61+1, 3)
	for _, x := range []Number{{}, Int(-1), Surd(10, -1, 14), Ratio(1, 1<<40), large, large.Mul(large).Neg()} {
		written := x.AppendBytes(nil)
		if got, rest, ok := CutBytes(append(written, 7)); !ok || !got.Equal(x) || len(rest) != 1 {
			t.Errorf("%v reads back as %v, %v, %v", x, got, rest, ok)
		}
		for length := range written {
			if got, _, ok := CutBytes(written[:length]); ok {
				t.Errorf("%d bytes of %v read as %v", length, x, got)
			}
		}
	}
}
