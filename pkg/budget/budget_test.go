package budget

import "testing"

func TestTotalIsTheLeastThatGivesTheSearchItsBytes(t *testing.T) {
	for _, role := range []Role{Query, Server, Worker} {
		for search := int64(1 << 20); search < 1<<62; search *= 3 {
			total := role.Total(search)
			s := role.Split(total)
			if s.Search < search || role.Split(total-1<<20).Search >= search {
				t.Errorf("role %d: %d is not the least total for a search of %d", role, total, search)
			}
			if s.Search+s.Kept+s.Answers+s.Buffers > total-codeBytes-leastHeap {
				t.Errorf("role %d: %+v leaves the program too little of %d", role, s, total)
			}
		}
	}
}
