// Command web builds the page for learners, and serves it on loopback or writes it as static files.
// Run it in a clone. It needs npm, which fetches its packages.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	out := flag.String("out", "", "write the site to this `folder`, and do not serve it")
	port := flag.Int("port", 9234, "serve on this `port`, or for 0 on any that is free")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("web: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var err error
	switch {
	case flag.NArg() > 0:
		err = errors.New("it takes no arguments; -out FOLDER writes the site")
	case *out != "":
		err = build(ctx, *out)
	default:
		err = serve(ctx, *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, port int) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; -port 0 takes any that is free", err)
	}
	defer listener.Close()
	folder, err := os.MkdirTemp("", "rectsum-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := build(ctx, folder); err != nil {
		return err
	}
	fmt.Printf("The page is at http://%s/ until you press Ctrl+C.\n", listener.Addr())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	if err := http.Serve(listener, http.FileServer(http.Dir(folder))); ctx.Err() == nil {
		return err
	}
	return nil
}
