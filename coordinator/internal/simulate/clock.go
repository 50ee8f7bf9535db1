package main

import (
	"container/heap"
	"math/rand/v2"
	"time"
)

// clock runs events in the order of their simulated times.
type clock struct {
	now    time.Duration
	events events
	count  int
}

type event struct {
	at    time.Duration
	order int
	do    func()
}

type events []event

func (e events) Len() int { return len(e) }
func (e events) Less(i, j int) bool {
	return e[i].at < e[j].at || e[i].at == e[j].at && e[i].order < e[j].order
}
func (e events) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *events) Push(x any)   { *e = append(*e, x.(event)) }
func (e *events) Pop() (last any) {
	last, *e = (*e)[len(*e)-1], (*e)[:len(*e)-1]
	return last
}

func (c *clock) at(t time.Duration, do func()) {
	c.count++
	heap.Push(&c.events, event{t, c.count, do})
}

func (c *clock) every(first, interval time.Duration, do func()) {
	c.at(first, func() {
		do()
		c.every(first+interval, interval, do)
	})
}

func (c *clock) step() {
	e := heap.Pop(&c.events).(event)
	c.now = e.at
	e.do()
}

// envelopeBytes is what NATS adds to a message.
const envelopeBytes = 75

// network is a broker beside the coordinator, with a link to each worker.
type network struct {
	*clock
	delay time.Duration
	// bandwidth is the broker's, in bytes a second, in and out together.
	bandwidth float64
	jitter    *rand.Rand
	bytes     int64
	busyUntil time.Duration
}

// link is one direction between the broker and a worker. It keeps messages in order.
type link struct{ last time.Duration }

// carry calls arrive when a message that is sent now has crossed the link.
func (n *network) carry(l *link, bytes int, arrive func()) {
	bytes += envelopeBytes
	n.bytes += int64(bytes)
	n.busyUntil = max(n.busyUntil, n.now) + seconds(float64(bytes)/n.bandwidth)
	// The delay varies by a tenth either way.
	l.last = max(l.last, n.busyUntil+time.Duration(float64(n.delay)*(0.9+0.2*n.jitter.Float64())))
	n.at(l.last, arrive)
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
