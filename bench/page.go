//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"

	"github.com/rectsum/rectsum/bench/planted"
)

// timePage builds the page for learners, and has a script time it in Chromium.
func timePage() {
	chromium, err := exec.LookPath("chromium")
	if _, npmErr := exec.LookPath("npm"); err != nil || npmErr != nil {
		fmt.Println("  it is left out: it needs chromium and npm")
		return
	}
	build(exec.Command("go", "run", "./web", "-out", path("site")))
	build(exec.Command("npm", "ci", "--prefix", "web", "--silent"))
	check(os.MkdirAll(path("page-slips"), 0o777))
	wrong, err := planted.WriteForPage(path("page-slips"), 2)
	check(err)
	server := httptest.NewServer(http.FileServer(http.Dir(path("site"))))
	defer server.Close()
	timings := exec.Command("node", append([]string{"web/test/timings.js"}, wrong...)...)
	timings.Env = append(os.Environ(), "SITE="+server.URL+"/", "CHROMIUM="+chromium)
	timings.Stdout = os.Stdout
	build(timings)
}
