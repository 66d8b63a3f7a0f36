// Converts the judge's arguments to a method's parameter types, and the method's result to JSON.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Text;

static class Values
{
    // Returns the values `given` as arguments for `parameters`, or null if they do not fit.
    public static object[] Fitted(List<object> given, ParameterInfo[] parameters)
    {
        var arguments = new object[parameters.Length];
        for (int i = 0; i < parameters.Length; i++)
        {
            object optional = parameters[i].IsOptional ? Type.Missing : null;
            arguments[i] = i < given.Count ? Fitted(given[i], parameters[i].ParameterType) : optional;
        }
        return parameters.Length < given.Count || Array.IndexOf(arguments, null) >= 0 ? null : arguments;
    }

    static object Fitted(object value, Type type)
    {
        if (value is not List<object> items)
        {
            return type.IsInstanceOfType(value) ? value : null;
        }
        Type itemType = type.IsArray ? type.GetElementType() : type.IsGenericType ? type.GenericTypeArguments[0] : typeof(object);
        var array = Array.CreateInstance(itemType, items.Count);
        for (int i = 0; i < items.Count; i++)
        {
            if (Fitted(items[i], itemType) is not object item)
            {
                return null;
            }
            array.SetValue(item, i);
        }
        foreach (Type box in new[] { typeof(List<>), typeof(HashSet<>) })
        {
            if (type.IsAssignableFrom(box.MakeGenericType(itemType)))
            {
                return Activator.CreateInstance(box.MakeGenericType(itemType), [array]);
            }
        }
        return type.IsArray ? array : null;
    }

    public static string Returned(object value)
    {
        var json = new StringBuilder();
        if (Write(value, json, 4))
        {
            return "{\"reply\":\"returned\",\"value\":" + json + "}";
        }
        string text = value.ToString() ?? "";
        return "{\"reply\":\"returned-other\",\"type\":" + Quoted(value.GetType().Name)
            + ",\"text\":" + Quoted(text[..Math.Min(200, text.Length)]) + "}";
    }

    // Appends `value` to `json`. Returns false unless the value is null, a bool, an integer, a
    // string, or sequences of such values, nested at most `depth` deep.
    static bool Write(object value, StringBuilder json, int depth)
    {
        switch (value)
        {
            case null or bool or int or long or uint or short:
                json.Append(value?.ToString().ToLowerInvariant() ?? "null");
                return true;
            case string text:
                json.Append(Quoted(text));
                return true;
            case IEnumerable items when depth > 0:
                json.Append('[');
                int start = json.Length;
                foreach (object item in items)
                {
                    if (!Write(item, json.Append(json.Length > start ? "," : ""), depth - 1))
                    {
                        return false;
                    }
                }
                json.Append(']');
                return true;
            default:
                return false;
        }
    }

    public static string Quoted(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char letter in text)
        {
            bool isPlain = letter >= ' ' && letter != '"' && letter != '\\' && !char.IsSurrogate(letter);
            _ = isPlain ? json.Append(letter) : json.Append("\\u").Append(((int)letter).ToString("x4"));
        }
        return json.Append('"').ToString();
    }
}
