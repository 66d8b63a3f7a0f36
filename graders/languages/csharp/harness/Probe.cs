// The hooks that the kit writes into a copy of a submission, to count its steps and see its values.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;

public static class WordLadderProbe
{
    static readonly long[] Counts = new long[8192];
    static readonly StringBuilder Log = new();
    static long limit = long.MaxValue, total;
    static int level, edit, last, calls;

    internal static bool IsOn => limit != long.MaxValue;

    internal static void Begin(string settings)
    {
        string[] numbers = settings.Split(' ');
        (limit, level, edit) = (long.Parse(numbers[0]), int.Parse(numbers[1]), int.Parse(numbers[2]));
        total = last = calls = 0;
        Array.Clear(Counts);
        Log.Clear();
    }

    // Returns the log of the call since `Begin`, which docs/worker-protocol.md defines, if there was one.
    internal static string End()
    {
        if (!IsOn) return "";
        limit = long.MaxValue;
        return $"\u001f{total} {last}{Tally()}{Log}\u001f";
    }

    static StringBuilder Tally()
    {
        var text = new StringBuilder();
        for (int hook = 0; hook < Counts.Length; hook++)
        {
            if (Counts[hook] > 0) text.Append($" {hook}:{Counts[hook]}");
        }
        return text;
    }

    public static bool Is(int number) => number == edit;

    public static void Step(int hook, int call)
    {
        Count(last = hook, 1);
        if (Logs(1)) Log.Append('\n').Append(hook).Append(' ').Append(call);
    }

    public static int Enter(int hook)
    {
        Step(hook, ++calls);
        return calls;
    }

    public static void Value(int hook, int least, object held)
    {
        if (least == 0 && Log.Length == 0) Log.Append("\n#").Append(Tally());
        if (Logs(least)) Log.Append('\n').Append(hook).Append('=').Append(Shown(held, 3));
    }

    public static T Result<T>(int hook, T returned)
    {
        Value(hook, 1, returned);
        return returned;
    }

    // Counts a built-in's pass over `items`. A set or a dictionary is passed over only if `keyedToo`.
    public static T Charge<T>(int hook, int perStep, bool keyedToo, T items)
    {
        if (items is ICollection list and not IDictionary) Count(hook, list.Count / perStep);
        else if (keyedToo && items is ICollection map) Count(hook, map.Count / perStep);
        else if (keyedToo && items is IReadOnlyCollection<string> set) Count(hook, set.Count / perStep);
        return items;
    }

    static bool Logs(int least) => least <= level && Log.Length < 600_000;

    static void Count(int hook, long steps)
    {
        Counts[hook] += steps;
        if ((total += steps) > limit) throw new Exception("Out of steps");
    }

    // Returns `value` as C# would write it. It calls none of the submission's code, and runs no query.
    static string Shown(object value, int depth)
    {
        if (value is null or bool) return value is null ? "null" : value is true ? "true" : "false";
        if (value is string or StringBuilder) return $"\"{value}\"";
        Type type = value.GetType();
        if (type.IsPrimitive || type.IsEnum) return value is char ? $"'{value}'" : $"{value}";
        if (depth == 0) return "...";
        if (value is IEnumerable items)
        {
            if (!type.IsArray && type.Namespace != "System.Collections.Generic") return "<query>";
            List<object> all = items.Cast<object>().Take(41).ToList();
            return all.Count > 40 ? "<over 40 items>" : $"[{string.Join(", ", all.Select(item => Shown(item, depth - 1)))}]";
        }
        var fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
        return $"({string.Join(", ", fields.Select(field => Shown(field.GetValue(value), depth - 1)))})";
    }
}
