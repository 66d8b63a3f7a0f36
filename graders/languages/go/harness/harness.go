// Package wordladder is the Go worker: it reads the judge's requests, calls the submission and
// sends replies. docs/worker-protocol.md defines the requests and the replies.
package wordladder

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
)

const mark = "\x1ereply\x1e"

var requests = bufio.NewReaderSize(os.Stdin, 1<<16)
var stdin, stdout = os.Stdin, os.Stdout

type value struct {
	kind  byte
	text  string
	items []value
}

// Callee is one way to call the submitted function Path. Function returns that function.
type Callee struct {
	Path, Label string
	Function    func() any
}

// init runs before the submission's package-level variables are initialised.
func init() {
	runtime.LockOSThread() // Keeps the submission on the thread that gets the stack-dump signal.
	debug.SetMaxStack(64 << 20)
	os.Stdin, _ = os.Open(os.DevNull)
}

// Serve answers the judge's requests until the judge closes the pipe.
func Serve(callees []Callee) {
	verb := []byte{0}
	// Read the request's first byte unbuffered, because a restart would lose any buffered input.
	for count, _ := stdin.Read(verb); count == 1; count, _ = stdin.Read(verb) {
		if verb[0] == 'R' { // Only executing the program again resets its globals.
			syscall.Exec("./program", os.Args, os.Environ())
		}
		heading := readLine()
		if verb[0] == 'P' {
			beginProbe(readLine())
		}
		given := readValue()
		if heading[1] == '1' {
			os.Stdout, os.Stderr = nil, nil
		}
		reply := respond(verb[0] == 'L', heading[2:], given.items, callees)
		stdout.WriteString(endProbe() + mark + reply + "\n")
	}
}

func readLine() string {
	line, err := requests.ReadString('\n')
	if err != nil {
		os.Exit(0)
	}
	return line[:len(line)-1]
}

func readValue() value {
	line := readLine()
	read := value{kind: line[0], text: line[1:]}
	if line[0] == '[' {
		for left, _ := strconv.Atoi(read.text); left > 0; left-- {
			read.items = append(read.items, readValue())
		}
	}
	return read
}

// respond returns the reply to a request to load or to call entry, which is `path` or `path#label`.
func respond(onlyLoad bool, entry string, given []value, callees []Callee) (reply string) {
	defer func() {
		if problem := recover(); problem != nil {
			text := "panic: " + fmt.Sprint(problem)
			if _, isRuntime := problem.(runtime.Error); isRuntime {
				text = fmt.Sprint(problem)
			}
			reply = `{"reply":"threw","error":` + quoted(text) + `,"stack":` + quoted(string(debug.Stack())) + "}"
		}
	}()
	var labels []string
	for _, each := range callees {
		if each.Path != entry && each.Path+"#"+each.Label != entry {
			continue
		}
		function := reflect.ValueOf(each.Function())
		if arguments := argumentsFor(function, given); arguments == nil {
			continue
		} else if onlyLoad {
			labels = append(labels, quoted(each.Label))
		} else if function.Type().IsVariadic() && len(arguments) == function.Type().NumIn() {
			return returned(function.CallSlice(arguments))
		} else {
			return returned(function.Call(arguments))
		}
	}
	if labels == nil {
		why := "CannotCall: the kit found no way to call " + entry + " with the part's arguments"
		return `{"reply":"threw","error":` + quoted(why) + `,"stack":""}`
	}
	return `{"reply":"loaded","callees":[` + strings.Join(labels, ",") + "]}"
}

// argumentsFor converts the judge's values to the arguments of function, or returns nil if they do
// not fit. A last parameter that is variadic may get nothing.
func argumentsFor(function reflect.Value, given []value) []reflect.Value {
	if function.Kind() != reflect.Func {
		return nil
	}
	if spare := function.Type().NumIn() - len(given); spare != 0 && !(spare == 1 && function.Type().IsVariadic()) {
		return nil
	}
	arguments := make([]reflect.Value, len(given))
	for i := range given {
		if arguments[i] = reflect.New(function.Type().In(i)).Elem(); !fill(arguments[i], given[i]) {
			return nil
		}
	}
	return arguments
}

// fill sets made to the judge's value given, and returns false if the type of made cannot hold that
// value. A map is filled as a set of keys.
func fill(made reflect.Value, given value) bool {
	wanted, fits := made.Type(), true
	number, _ := strconv.ParseInt(given.text, 10, 64)
	switch {
	case given.kind == 's' && reflect.TypeOf("").ConvertibleTo(wanted):
		made.Set(reflect.ValueOf(given.text).Convert(wanted))
	case given.kind == 'b' && wanted.Kind() == reflect.Bool:
		made.SetBool(number == 1)
	case given.kind != 's' && given.kind != '[' && (made.CanInt() || made.CanUint()):
		made.Set(reflect.ValueOf(number).Convert(wanted))
	case given.kind == '[' && wanted.Kind() == reflect.Slice:
		made.Set(reflect.MakeSlice(wanted, len(given.items), len(given.items)))
		for i, item := range given.items {
			fits = fits && fill(made.Index(i), item)
		}
	case given.kind == '[' && wanted.Kind() == reflect.Map:
		made.Set(reflect.MakeMap(wanted))
		key, present := reflect.New(wanted.Key()).Elem(), reflect.New(wanted.Elem()).Elem()
		fill(present, value{kind: 'b', text: "1"})
		for _, item := range given.items {
			fits = fits && fill(key, item)
			made.SetMapIndex(key, present)
		}
	default:
		return false
	}
	return fits
}

// returned builds the JSON reply for a function's results, ignoring a second result that is a nil
// error.
func returned(results []reflect.Value) string {
	if len(results) == 2 && results[1].Kind() == reflect.Interface && results[1].IsNil() {
		results = results[:1]
	}
	var json strings.Builder
	if len(results) == 1 && write(results[0], &json) {
		return `{"reply":"returned","value":` + json.String() + "}"
	}
	var types, texts []string
	for _, result := range results {
		types, texts = append(types, result.Type().String()), append(texts, fmt.Sprintf("%.200s", fmt.Sprint(result)))
	}
	return `{"reply":"returned-other","type":` + quoted(strings.Join(types, ", ")) + `,"text":` + quoted(strings.Join(texts, ", ")) + "}"
}

// write appends result to json, and returns false unless result is a string, a bool, an integer or
// a slice of such values.
func write(result reflect.Value, json *strings.Builder) bool {
	switch {
	case result.Kind() == reflect.Interface && !result.IsNil():
		return write(result.Elem(), json)
	case result.Kind() == reflect.String:
		json.WriteString(quoted(result.String()))
	case result.Kind() == reflect.Bool || result.CanInt() || result.CanUint():
		fmt.Fprint(json, result)
	case result.Kind() == reflect.Slice:
		json.WriteByte('[')
		for i := 0; i < result.Len(); i++ {
			if i > 0 {
				json.WriteByte(',')
			}
			if !write(result.Index(i), json) {
				return false
			}
		}
		json.WriteByte(']')
	default:
		return false
	}
	return true
}

func quoted(text string) string {
	json := []byte{'"'}
	for _, each := range []byte(text) {
		if each < ' ' || each == '"' || each == '\\' {
			json = fmt.Appendf(json, `\u%04x`, each)
		} else {
			json = append(json, each)
		}
	}
	return string(append(json, '"'))
}
