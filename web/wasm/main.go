//go:build js && wasm

// Command wasm is package tutor in a worker. It sets the global askTutor(name, json, host), which promises JSON.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/rectsum/rectsum/web/tutor"
)

func main() {
	js.Global().Set("askTutor", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return promise(func() (any, error) { return answer(args[0].String(), []byte(args[1].String()), args[2]) })
	}))
	select {}
}

func answer(name string, request []byte, host js.Value) (any, error) {
	ctx := context.Background()
	switch name {
	case "check":
		var submission tutor.Submission
		if err := json.Unmarshal(request, &submission); err != nil {
			return nil, err
		}
		return tutor.Check(ctx, submission, hostOf(host))
	case "explain":
		var question tutor.Question
		err := json.Unmarshal(request, &question)
		return tutor.Explain(ctx, question), err
	}
	return nil, fmt.Errorf("no question is called %q", name)
}

func hostOf(host js.Value) tutor.Host {
	return tutor.Host{
		Progress: func(done float64) { host.Call("progress", done) },
		Show:     func(judgement tutor.Judgement) { host.Call("show", encode(judgement)) },
		Ask: func(request tutor.Request) (reply tutor.Reply, err error) {
			problem := js.Global().Get("Uint8Array").New(len(request.Problem))
			js.CopyBytesToJS(problem, request.Problem)
			text, err := await(host.Call("ask", encode(request), problem))
			if err == nil {
				err = json.Unmarshal([]byte(text), &reply)
			}
			return reply, err
		},
	}
}

func encode(value any) string {
	text, _ := json.Marshal(value) // the tutor's types cannot fail
	return string(text)
}

// promise does some work in a goroutine, as a call from JavaScript must not block.
func promise(work func() (any, error)) js.Value {
	start := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve, reject := args[0], args[1]
		go func() {
			if value, err := work(); err != nil {
				reject.Invoke(err.Error())
			} else {
				resolve.Invoke(encode(value))
			}
		}()
		return nil
	})
	defer start.Release()
	return js.Global().Get("Promise").New(start)
}

func await(promise js.Value) (text string, err error) {
	settled := make(chan struct{})
	resolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		text = args[0].String()
		close(settled)
		return nil
	})
	defer resolved.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Call("toString").String())
		close(settled)
		return nil
	})
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-settled
	return text, err
}
