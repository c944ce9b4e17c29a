package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// triesHints is set for the scripts. Every way out that one of their commands prints is then run, and must work.
const triesHints = "RECTSUM_TRIES_HINTS"

const exitBadHint = 99

func mainOrTrial() {
	readsBoxes := len(os.Args) > 1 && slices.Contains([]string{"count", "stats", "apply", "sum", "find"}, os.Args[1])
	if os.Getenv(triesHints) == "" || !readsBoxes || runtime.GOOS == "windows" {
		main()
		return
	}
	_ = os.Unsetenv(triesHints)
	var input, said bytes.Buffer
	command := exec.Command("rectsum", os.Args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, io.MultiWriter(os.Stderr, &said)
	if info, _ := os.Stdin.Stat(); info.Mode()&os.ModeNamedPipe != 0 {
		_, _ = input.ReadFrom(os.Stdin)
		command.Stdin = bytes.NewReader(input.Bytes())
	}
	err := command.Run()
	offers := said.String()
	if err != nil {
		offers = lastMessage(offers)
	}
	if err := tryWaysOut(os.Args[1:], offers, input.Bytes(), 2); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitBadHint)
	}
	os.Exit(command.ProcessState.ExitCode())
}

func lastMessage(said string) string { return said[1+strings.LastIndex(said, "\nrectsum: "):] }

// tryWaysOut runs each in a copy of the folder. One may lead to another doubt, if that has ways out too.
func tryWaysOut(args []string, said string, input []byte, doubtsLeft int) error {
	for _, way := range waysOut(args, said) {
		command := exec.Command("sh", "-c", `copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT && cp -RP ./* "$copy" && cd "$copy" && "$@"`, "sh", "rectsum")
		var next strings.Builder
		command.Args, command.Stdin, command.Stderr = append(command.Args, way...), bytes.NewReader(input), &next
		if command.Run() == nil {
			continue
		}
		last := lastMessage(next.String())
		needsAFile := strings.Contains(last, "names FILE") // which only the user has
		if doubtsLeft == 0 || (waysOut(way, last) == nil && !needsAFile) {
			return fmt.Errorf("this way out fails: rectsum %s\n%s", strings.Join(way, " "), &next)
		}
		if err := tryWaysOut(way, last, input, doubtsLeft-1); err != nil {
			return err
		}
	}
	return nil
}

// waysOut returns the arguments of each command that some messages offer, whole or as flags to add.
func waysOut(args []string, said string) (ways [][]string) {
	for _, line := range regexp.MustCompile(`(?m)^ +rectsum (.*)`).FindAllStringSubmatch(said, -1) {
		ways = append(ways, shellWords(line[1]))
	}
	for _, hint := range hints {
		before, rest, hasOffer := strings.Cut(hint, "{")
		offer, after, _ := strings.Cut(rest, "}")
		start := cmp.Or(regexp.MustCompile(`^(--[a-z-]+|rectsum)`).FindString(offer), "-")
		pattern := regexp.QuoteMeta(before) + "(" + start + "[^;\n]*?)" + cmp.Or(regexp.QuoteMeta(after), "(?:;|\n)")
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(said, -1) {
			for choice := range strings.SplitSeq(found[1], " or ") {
				choice, _, _ = strings.Cut(choice, " (")
				if words := shellWords(choice); hasOffer && words[0] == "rectsum" {
					ways = append(ways, words[1:])
				} else if hasOffer && !strings.Contains(choice, "FILE") {
					ways = append(ways, withFlags(args, words))
				}
			}
		}
	}
	return ways
}

// withFlags adds some, in place of those of the same names.
func withFlags(args, flags []string) []string {
	args = slices.Clone(args)
	for _, flag := range flags[:len(flags)-1] {
		if i := slices.Index(args, flag); i >= 0 && strings.HasPrefix(flag, "-") {
			args = slices.Delete(args, i, i+2)
		}
	}
	return append(args, flags...)
}

func shellWords(text string) []string {
	words, _ := exec.Command("sh", "-c", `printf '%s\n' `+text).Output()
	return strings.Split(strings.TrimSuffix(string(words), "\n"), "\n")
}
