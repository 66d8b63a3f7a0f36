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
	text  string
	items []value
}

// init runs before the submission's package-level variables are initialised.
func init() {
	runtime.LockOSThread() // Keeps the submission on the thread that gets the stack-dump signal.
	debug.SetMaxStack(64 << 20)
	os.Stdin, _ = os.Open(os.DevNull)
}

// Serve answers the judge's requests until the judge closes the pipe. entries maps the path of each
// submitted function to a getter that returns the function.
func Serve(entries map[string]func() any) {
	verb := []byte{0}
	// Read the request's first byte unbuffered, because a restart would lose any buffered input.
	for count, _ := stdin.Read(verb); count == 1; count, _ = stdin.Read(verb) {
		if verb[0] == 'R' { // Only executing the program again resets its globals.
			syscall.Exec("./program", os.Args, os.Environ())
		}
		heading, given := readLine(), readValue()
		if heading[1] == '1' {
			os.Stdout, os.Stderr = nil, nil
		}
		reply := `{"reply":"loaded"}`
		if verb[0] == 'C' {
			reply = call(entries[heading[2:]], given.items)
		}
		stdout.WriteString(mark + reply + "\n")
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
	read := value{text: line[1:]}
	if line[0] == '[' {
		for left, _ := strconv.Atoi(read.text); left > 0; left-- {
			read.items = append(read.items, readValue())
		}
	}
	return read
}

const cannotCall = "CannotCall: the function does not take the part's arguments"

func call(entry func() any, given []value) (reply string) {
	defer func() {
		if problem := recover(); problem != nil {
			text := "panic: " + fmt.Sprint(problem)
			if _, isRuntime := problem.(runtime.Error); isRuntime || problem == any(cannotCall) {
				text = fmt.Sprint(problem)
			}
			reply = `{"reply":"threw","error":` + quoted(text) + `,"stack":` + quoted(string(debug.Stack())) + "}"
		}
	}()
	function := reflect.ValueOf(entry())
	if function.Type().NumIn() != len(given) {
		panic(cannotCall)
	}
	arguments := make([]reflect.Value, len(given))
	for i := range given {
		arguments[i] = fitted(given[i], function.Type().In(i))
	}
	if function.Type().IsVariadic() {
		return returned(function.CallSlice(arguments))
	}
	return returned(function.Call(arguments))
}

// fitted converts the judge's value given to the type wanted. A map is filled as a set of keys.
func fitted(given value, wanted reflect.Type) reflect.Value {
	made := reflect.New(wanted).Elem()
	switch wanted.Kind() {
	case reflect.String:
		made.SetString(given.text)
	case reflect.Bool:
		made.SetBool(given.text == "1")
	case reflect.Int, reflect.Int32, reflect.Int64:
		number, _ := strconv.ParseInt(given.text, 10, 64)
		made.SetInt(number)
	case reflect.Slice:
		made.Set(reflect.MakeSlice(wanted, len(given.items), len(given.items)))
		for i, item := range given.items {
			made.Index(i).Set(fitted(item, wanted.Elem()))
		}
	case reflect.Map:
		made.Set(reflect.MakeMap(wanted))
		present := reflect.Zero(wanted.Elem())
		if wanted.Elem().Kind() != reflect.Struct {
			present = fitted(value{text: "1"}, wanted.Elem())
		}
		for _, item := range given.items {
			made.SetMapIndex(fitted(item, wanted.Key()), present)
		}
	default:
		panic(cannotCall)
	}
	return made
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
