// The hooks that the kit writes into a copy of a submission, to count its steps and see its values.

package wordladder

import (
	"fmt"
	"reflect"
	"sort"
	"strings"
)

var (
	counts                          [8192]int
	limit                           = -1
	level, edit, total, last, calls int
	log                             []byte
)

func beginProbe(settings string) {
	fmt.Sscan(settings, &limit, &level, &edit)
	counts, total, last, calls, log = [8192]int{}, 0, 0, 0, nil
}

// endProbe returns the log of a probed call, which docs/worker-protocol.md defines.
func endProbe() string {
	if limit < 0 {
		return ""
	}
	limit = -1
	return fmt.Sprintf("\x1f%d %d%s%s\x1f", total, last, tally(), log)
}

func tally() (text []byte) {
	for hook, steps := range &counts {
		if steps > 0 {
			text = fmt.Appendf(text, " %d:%d", hook, steps)
		}
	}
	return text
}

func logs(least int) bool { return least <= level && len(log) < 600000 }

func count(hook, steps int) {
	counts[hook] += steps
	if total += steps; total > limit && limit >= 0 {
		panic("Out of steps")
	}
}

func Is(number int) bool { return number == edit }

func Step(hook, call int) {
	last = hook
	if count(hook, 1); logs(1) {
		log = fmt.Appendf(log, "\n%d %d", hook, call)
	}
}

func Enter(hook int) int {
	calls++
	Step(hook, calls)
	return calls
}

func Value(hook, least int, held any) {
	if least == 0 && len(log) == 0 {
		log = fmt.Appendf(log, "\n#%s", tally())
	}
	if logs(least) {
		log = fmt.Appendf(log, "\n%d=%s", hook, shown(reflect.ValueOf(held), 4))
	}
}

func Result[T any](hook int, returned T) T {
	Value(hook, 1, returned)
	return returned
}

// Charge counts a built-in's pass over items. A map is passed over only if keyedToo.
func Charge[T any](hook, perStep int, keyedToo bool, items T) T {
	if held := reflect.ValueOf(items); held.Kind() == reflect.Slice || keyedToo && held.Kind() == reflect.Map {
		count(hook, held.Len()/perStep)
	}
	return items
}

// shown returns held as Go would print it, with quotes. It calls none of the submission's code.
func shown(held reflect.Value, depth int) string {
	var items []string
	switch kind := held.Kind(); {
	case !held.IsValid():
		return "nil"
	case kind == reflect.String || kind == reflect.Uint8 && held.Uint() >= ' ':
		return fmt.Sprintf("%q", held)
	case kind == reflect.Bool || held.CanInt() || held.CanUint() || held.CanFloat():
		return fmt.Sprintf("%v", held)
	case depth == 0 || kind == reflect.Func || kind == reflect.Chan:
		return "..."
	case kind == reflect.Pointer || kind == reflect.Interface:
		return shown(held.Elem(), depth-1)
	case kind == reflect.Struct:
		for i := 0; i < held.NumField(); i++ {
			items = append(items, shown(held.Field(i), depth-1))
		}
		return "{" + strings.Join(items, " ") + "}"
	case held.Len() > 40:
		return fmt.Sprintf("<%d items>", held.Len())
	case kind == reflect.Map:
		for _, key := range held.MapKeys() {
			items = append(items, shown(key, depth-1)+":"+shown(held.MapIndex(key), depth-1))
		}
		sort.Strings(items)
		return "map[" + strings.Join(items, " ") + "]"
	}
	for i := 0; i < held.Len(); i++ {
		items = append(items, shown(held.Index(i), depth-1))
	}
	return "[" + strings.Join(items, " ") + "]"
}
