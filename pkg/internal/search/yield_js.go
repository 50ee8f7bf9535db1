package search

import (
	"runtime"
	"syscall/js"
	"time"
)

// longestTurn is how long searches may keep JavaScript waiting.
const longestTurn = 50 * time.Millisecond

var (
	turnBegan = time.Now()
	nextTurn  chan struct{} // Nil unless searches are waiting for it.
	beginTurn = js.FuncOf(func(js.Value, []js.Value) any {
		close(nextTurn)
		turnBegan, nextTurn = time.Now(), nil
		return nil
	})
)

// yield lets timers, other goroutines and JavaScript run, without which no context could end.
// WebAssembly has one thread and no preemption, and JavaScript runs only while every goroutine waits.
func yield() {
	if time.Since(turnBegan) < longestTurn {
		runtime.Gosched()
		return
	}
	if nextTurn == nil {
		nextTurn = make(chan struct{})
		js.Global().Call("setTimeout", beginTurn)
	}
	<-nextTurn
}
