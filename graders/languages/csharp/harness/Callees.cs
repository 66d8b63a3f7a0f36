// Finds the ways to call a submitted function: its method, and an object on which to call it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

// `Code` is the expression that a person would write, and `Make` evaluates it.
record Maker(string Code, Func<object> Make);

// `Make` gives the object for `Method`, or null if the method is static.
record Callee(string Code, MethodInfo Method, Func<object> Make);

class Callees(Assembly assembly)
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
        | BindingFlags.Static | BindingFlags.DeclaredOnly;
    const int MaxDepth = 4, MaxWays = 6;
    readonly Type[] types = assembly.GetTypes();

    // Returns the ways to call the function `path`, as in `Solution.LadderLength`, with arguments
    // like `given`.
    public List<Callee> Find(string path, List<object> given)
    {
        int dot = path.LastIndexOf('.');
        string owner = path[..Math.Max(dot, 0)], name = path[(dot + 1)..];
        var found = new List<Callee>();
        foreach (Type type in types)
        {
            if (dot < 0 || ("." + Name(type)).EndsWith("." + owner, StringComparison.Ordinal))
            {
                found.AddRange(Ways(Values.Closed(type), name, given));
            }
        }
        return found.Count > 0 ? found : LocalFunction(name, given);
    }

    List<Callee> Ways(Type type, string name, List<object> given)
    {
        var found = new List<Callee>();
        if (type != null && BestOverload(type, name, given) is MethodInfo method)
        {
            // The compiler gives a local function a longer name that contains its own.
            bool isLocal = method.Name.Contains('|');
            if (method.IsStatic)
            {
                found.Add(new(isLocal ? name : Name(method.DeclaringType) + "." + name, method, () => null));
            }
            foreach (Maker maker in method.IsStatic || type.Name.StartsWith("<>") ? [] : Makers(type, MaxDepth))
            {
                found.Add(new(maker.Code + "." + name, method, maker.Make));
            }
        }
        else if (type?.GetMember(name, Declared) is [var member and (FieldInfo or PropertyInfo)])
        {
            foreach (Maker maker in IsStatic(member) ? [new(Name(type), () => null)] : Makers(type, MaxDepth))
            {
                found.AddRange(OfDelegate(maker.Code + "." + name, () => ValueOf(member, maker.Make()), given));
            }
        }
        return found;
    }

    // A local function that uses the variables around it exists only while `Main` runs. The kit has
    // put a statement there that throws the function out to the harness.
    List<Callee> LocalFunction(string name, List<object> given)
    {
        try
        {
            assembly.EntryPoint?.Invoke(null, assembly.EntryPoint.GetParameters().Length > 0 ? [Array.Empty<string>()] : []);
        }
        catch (TargetInvocationException thrown) when (thrown.InnerException.Data[name] is Delegate function)
        {
            return OfDelegate(name, () => function, given);
        }
        return [];
    }

    static List<Callee> OfDelegate(string code, Func<object> make, List<object> given) =>
        make()?.GetType().GetMethod("Invoke") is MethodInfo invoke && Values.Fitting(invoke, given) != null
            ? [new(code, invoke, make)] : [];

    // Returns the method `name` that a caller would get, or null if none takes the arguments.
    static MethodInfo BestOverload(Type type, string name, List<object> given)
    {
        var owners = new List<Type>();
        for (Type owner = type; owner != null; owner = owner.BaseType)
        {
            owners.Add(owner);
        }
        owners.AddRange(type.GetInterfaces());
        MethodInfo best = null;
        foreach (Type owner in owners)
        {
            foreach (MethodInfo each in owner.GetMethods(Declared))
            {
                bool isNamed = each.Name == name || each.Name.Contains("g__" + name + "|");
                if (isNamed && Values.Fitting(each, given) is MethodInfo method && (best == null || Rank(method, given) < Rank(best, given)))
                {
                    best = method;
                }
            }
        }
        return best;
    }

    // Returns the rank of an overload, lowest first: by who may call it, by having no parameters to
    // spare, and by taking a List.
    static int Rank(MethodInfo method, List<object> given) =>
        (method.IsPublic ? 0 : method.IsPrivate ? 200 : 100) + 10 * (method.GetParameters().Length - given.Count)
        + method.GetParameters().Count(each => each.ParameterType != typeof(string) && !each.ParameterType.IsAssignableFrom(typeof(List<string>)));

    // Returns the likeliest ways to get an object of `type`.
    List<Maker> Makers(Type type, int depth)
    {
        if (depth == 0 || type.Assembly != assembly)
        {
            return [];
        }
        List<Maker> found = Constructors(type, 1, false);
        found = found.Count > 0 ? found : Suppliers(type);
        found = found.Count > 0 ? found : Constructors(type, depth, true);
        // Any subclass will do for an argument. The judge itself tries the subclasses of a method's class.
        return found.Count > 0 || depth == MaxDepth ? found
            : types.Where(heir => heir != type && type.IsAssignableFrom(heir)).SelectMany(heir => Constructors(heir, depth, true)).ToList();
    }

    // Returns the calls of constructors of `type` whose arguments are optional or submitted objects.
    List<Maker> Constructors(Type type, int depth, bool evenPrivate)
    {
        var found = new List<Maker>();
        foreach (ConstructorInfo constructor in type.IsAbstract || type.ContainsGenericParameters ? [] : type.GetConstructors(Declared & ~BindingFlags.Static))
        {
            List<Maker[]> choices = evenPrivate || !constructor.IsPrivate ? [[]] : [];
            foreach (ParameterInfo parameter in constructor.GetParameters())
            {
                List<Maker> next = parameter.IsOptional ? [new("", () => Type.Missing)] : parameter.ParameterType == type ? [] : Makers(parameter.ParameterType, depth - 1);
                choices = choices.SelectMany(choice => next.Select(maker => choice.Append(maker).ToArray())).Take(MaxWays).ToList();
            }
            foreach (Maker[] choice in choices)
            {
                string arguments = string.Join(", ", Array.ConvertAll(choice, each => each.Code)).TrimEnd(',', ' ');
                var maker = new Maker($"new {Name(type)}({arguments})", () => constructor.Invoke(Array.ConvertAll(choice, each => each.Make())));
                if (choice.Length == 0)
                {
                    return [maker];
                }
                found.Add(maker);
            }
        }
        return found.Count == 0 && type.IsValueType && evenPrivate ? [new($"new {Name(type)}()", () => Activator.CreateInstance(type, true))] : found;
    }

    // Returns the static fields, properties and methods without parameters that give a `type`.
    List<Maker> Suppliers(Type type)
    {
        var found = new List<Maker>();
        foreach (MemberInfo member in types.Where(each => !each.ContainsGenericParameters).SelectMany(each => each.GetMembers(Declared)))
        {
            Type declared = member switch
            {
                FieldInfo { IsPrivate: false } field => field.FieldType,
                PropertyInfo { GetMethod.IsPrivate: false } property => property.PropertyType,
                MethodInfo { IsPrivate: false, IsSpecialName: false, IsGenericMethod: false } method when method.GetParameters().Length == 0 => method.ReturnType,
                _ => null,
            };
            bool isRelated = declared?.Assembly == assembly && (type.IsAssignableFrom(declared) || declared.IsAssignableFrom(type));
            if (isRelated && IsStatic(member) && type.IsInstanceOfType(ValueOf(member, null)))
            {
                found.Add(new($"{Name(member.DeclaringType)}.{member.Name}{(member is MethodInfo ? "()" : "")}", () => ValueOf(member, null)));
            }
        }
        return found;
    }

    static bool IsStatic(MemberInfo member) =>
        member is FieldInfo { IsStatic: true } or MethodInfo { IsStatic: true } or PropertyInfo { GetMethod.IsStatic: true };

    static object ValueOf(MemberInfo member, object owner) => member switch
    {
        FieldInfo field => field.GetValue(owner),
        PropertyInfo property => property.GetValue(owner),
        _ => ((MethodInfo)member).Invoke(owner, null),
    };

    // Returns the name of `type` as its source has it. The compiler decorates generic and file-local types.
    static string Name(Type type)
    {
        string name = type.Name.Split('`')[0], outer = type.DeclaringType is Type around ? Name(around) : type.Namespace;
        name = name.StartsWith("<f") ? name[(name.IndexOf("__") + 2)..] : name;
        return outer == null ? name : outer + "." + name;
    }
}
