// Converts the judge's arguments to a method's parameter types, and the method's result to JSON.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

static class Values
{
    // Calls `method` on `owner` with the values `given`, which fit the method's parameters.
    public static object Call(MethodInfo method, object owner, List<object> given)
    {
        ParameterInfo[] parameters = method.GetParameters();
        object[] arguments = Fitted(given, parameters);
        return Array.Exists(parameters, each => Plain(each).IsByRefLike)
            ? CallWithSpans(method, owner, arguments)
            : method.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, arguments, null);
    }

    // Reflection cannot pass a span, so this compiles a call that converts an array or a string.
    static object CallWithSpans(MethodInfo method, object owner, object[] arguments)
    {
        var converted = method.GetParameters().Select((each, i) =>
            Expression.Convert(Expression.Constant(arguments[i] == Type.Missing ? each.DefaultValue : arguments[i]), Plain(each)));
        var call = Expression.Call(owner == null ? null : Expression.Constant(owner), method, converted);
        return Expression.Lambda<Func<object>>(Expression.Convert(call, typeof(object))).Compile()();
    }

    // Returns `method` with any type parameters filled in, or null if it does not take `given`.
    public static MethodInfo Fitting(MethodInfo method, List<object> given)
    {
        MethodInfo Closed(Type[] types) => method.MakeGenericMethod(types) is var made && Fitting(made, given) != null ? made : null;
        return method.IsGenericMethodDefinition ? FirstClosed(method.GetGenericArguments().Length, Closed)
            : Fitted(given, method.GetParameters()) == null ? null : method;
    }

    // Returns `type` with any type parameters filled in, or null if no likely types fit them.
    public static Type Closed(Type type) =>
        type.IsGenericTypeDefinition ? FirstClosed(type.GetGenericArguments().Length, type.MakeGenericType) : type;

    static T FirstClosed<T>(int count, Func<Type[], T> close) where T : class
    {
        Type[] likely = [typeof(string), typeof(List<string>), typeof(int)];
        for (int choice = 0; choice < Math.Pow(likely.Length, Math.Min(count, 3)); choice++)
        {
            try
            {
                var types = Enumerable.Range(0, count).Select(at => likely[(int)(choice / Math.Pow(likely.Length, at)) % likely.Length]);
                if (close(types.ToArray()) is T closed)
                {
                    return closed;
                }
            }
            catch (ArgumentException)
            {
                // These types break a constraint.
            }
        }
        return null;
    }

    static Type Plain(ParameterInfo parameter) =>
        parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType() : parameter.ParameterType;

    // Returns the values `given` as arguments for `parameters`, or null if they do not fit.
    static object[] Fitted(List<object> given, ParameterInfo[] parameters)
    {
        var arguments = new object[parameters.Length];
        for (int i = 0; i < parameters.Length; i++)
        {
            object optional = parameters[i].IsOptional ? Type.Missing : null;
            arguments[i] = i < given.Count ? Fitted(given[i], Plain(parameters[i])) : optional;
        }
        return parameters.Length < given.Count || Array.IndexOf(arguments, null) >= 0 ? null : arguments;
    }

    // Returns `value` as a `type`, or null if it cannot be one. For a span, it returns what the span is to cover.
    static object Fitted(object value, Type type)
    {
        if (value is not List<object> items)
        {
            return type.IsInstanceOfType(value) || (value is string && type == typeof(ReadOnlySpan<char>)) ? value
                : value is string word && (type == typeof(char[]) || type == typeof(Span<char>)) ? word.ToCharArray()
                : value is int number && type == typeof(long) ? (long)number : null;
        }
        Type itemType = type.IsArray ? type.GetElementType() : type.IsGenericType ? type.GenericTypeArguments[0] : typeof(object);
        var array = Array.CreateInstance(itemType.IsByRefLike ? typeof(object) : itemType, items.Count);
        for (int i = 0; i < items.Count; i++)
        {
            if (Fitted(items[i], itemType) is not object item)
            {
                return null;
            }
            array.SetValue(item, i);
        }
        foreach (Type box in type.IsArray || type.IsByRefLike ? [] : new[] { typeof(List<>), typeof(HashSet<>) })
        {
            if (type.IsAssignableFrom(box.MakeGenericType(itemType)))
            {
                return Activator.CreateInstance(box.MakeGenericType(itemType), [array]);
            }
        }
        return type.IsArray || type.IsByRefLike ? array : OtherCollection(array, type);
    }

    // Returns the items of `array` in a collection of `type`, such as a Queue or an ImmutableArray.
    static object OtherCollection(Array array, Type type)
    {
        if (!type.IsAbstract && type.GetConstructor([array.GetType()]) is ConstructorInfo constructor && type.IsGenericType)
        {
            return constructor.Invoke([array]);
        }
        foreach (MethodInfo each in type.GetCustomAttribute<CollectionBuilderAttribute>()?.BuilderType.GetMethods() ?? [])
        {
            ParameterInfo[] parameters = each.GetParameters();
            if (each.Name.StartsWith("To") && parameters is [var first, ..] && first.ParameterType.Name == "IEnumerable`1"
                && parameters.Skip(1).All(other => other.IsOptional) && each.GetGenericArguments().Length == 1)
            {
                return each.MakeGenericMethod(type.GenericTypeArguments).Invoke(null, [array, .. parameters.Skip(1).Select(_ => Type.Missing)]);
            }
        }
        return null;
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
            case null or bool or int or long or uint or short or ushort or ulong:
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
