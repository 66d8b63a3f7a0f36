// The C# worker's main loop: reads the judge's requests, calls the submission and sends replies.
// docs/worker-protocol.md defines the requests and the replies.
#pragma warning disable SYSLIB0046 // Aborting a thread is the only way to get its stack trace.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Text;
using System.Threading;
using Microsoft.Win32.SafeHandles;

class CannotCall(string why) : Exception(why);

static class Harness
{
    const string Mark = "\u001ereply\u001e";
    const int StackBytes = 32 << 20;
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static readonly StreamReader Requests = new(Pipe(0, FileAccess.Read), Encoding.UTF8, false, 1 << 16);
    static readonly StreamWriter Replies = new(Pipe(1, FileAccess.Write)) { AutoFlush = true };
    static readonly TextWriter Prints = new StreamWriter(Pipe(1, FileAccess.Write)) { AutoFlush = true };
    static readonly byte[] Image = File.ReadAllBytes("answer.dll");
    static Assembly assembly;

    static Stream Pipe(int number, FileAccess access) => new FileStream(new SafeFileHandle(number, false), access, 0);

    static void Main()
    {
        var stop = new CancellationTokenSource();
        using var dump = PosixSignalRegistration.Create(PosixSignal.SIGQUIT, signal =>
        {
            signal.Cancel = true;
            stop.Cancel();
        });
        AppDomain.CurrentDomain.FirstChanceException += (_, thrown) =>
        {
            if (thrown.Exception is ThreadAbortException)
            {
                Replies.Write("\n\u001e\n" + new StackTrace(true) + "\n\u001eend\n");
            }
        };
        var thread = new Thread(() => ControlledExecution.Run(Serve, stop.Token), StackBytes);
        thread.Start();
        thread.Join();
        Environment.Exit(0);
    }

    static void Serve()
    {
        Console.SetIn(TextReader.Null);
        Replies.Write(Mark + "{\"reply\":\"ready\"}\n");
        for (string line; (line = Requests.ReadLine()) != null;)
        {
            if (line[0] is 'R' or 'L') // A new load context resets the submission's static fields.
            {
                assembly = new AssemblyLoadContext(null).LoadFromStream(new MemoryStream(Image));
            }
            line = line.TrimStart('R');
            var given = (List<object>)ReadValue(line[1] == '1');
            Console.SetOut(line[2] == '1' ? TextWriter.Null : Prints);
            Console.SetError(Console.Out);
            Replies.Write(Mark + Respond(line[0] == 'L', line[3..], given) + "\n");
        }
    }

    static object ReadValue(bool literal)
    {
        string line = Requests.ReadLine(), text = line[1..];
        switch (line[0])
        {
            case 's': return literal ? string.Intern(text) : text;
            case 'b': return text == "1";
            case 'i': return int.Parse(text);
        }
        var items = new List<object>();
        for (int left = int.Parse(text); left > 0; left--)
        {
            items.Add(ReadValue(literal));
        }
        return items;
    }

    static string Respond(bool onlyLoad, string path, List<object> given)
    {
        try
        {
            var methods = Find(path);
            if (!onlyLoad)
            {
                return Values.Returned(Call(methods, given));
            }
            System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(methods[0].DeclaringType.TypeHandle);
            return "{\"reply\":\"loaded\"}";
        }
        catch (Exception error)
        {
            while (error is TypeInitializationException or TargetInvocationException)
            {
                error = error.InnerException;
            }
            string text = Values.Quoted(error.GetType().Name + ": " + error.Message);
            return "{\"reply\":\"threw\",\"error\":" + text + ",\"stack\":" + Values.Quoted(error.StackTrace ?? "") + "}";
        }
    }

    // Returns the submission's methods that `path` names, as in `Solution.LadderLength`. The
    // compiler gives a function among top-level statements a longer name that contains the original
    // name.
    static List<MethodInfo> Find(string path)
    {
        int dot = path.LastIndexOf('.');
        string owner = "." + path[..Math.Max(dot, 0)], name = path[(dot + 1)..];
        var found = new List<MethodInfo>();
        foreach (Type type in assembly.GetTypes())
        {
            if (dot < 0 || ("." + type.FullName.Replace('+', '.')).EndsWith(owner, StringComparison.Ordinal))
            {
                found.AddRange(Array.FindAll(
                    type.GetMethods(Any | BindingFlags.DeclaredOnly),
                    method => method.Name == name || (dot < 0 && method.Name.Contains("g__" + name + "|"))));
            }
        }
        return found.Count > 0 ? found : throw new CannotCall("the submission has no method " + path);
    }

    static object Call(List<MethodInfo> methods, List<object> given)
    {
        foreach (MethodInfo method in methods)
        {
            if (Values.Fitted(given, method.GetParameters()) is object[] arguments)
            {
                object instance = method.IsStatic ? null : Instance(method.DeclaringType);
                return method.Invoke(instance, BindingFlags.DoNotWrapExceptions, null, arguments, null);
            }
        }
        throw new CannotCall(methods[0].Name + " does not take the part's arguments");
    }

    static object Instance(Type type)
    {
        var constructors = type.GetConstructors(Any & ~BindingFlags.Static);
        Array.Sort(constructors, (one, other) => one.GetParameters().Length - other.GetParameters().Length);
        var usable = Array.Find(constructors, each => Array.TrueForAll(each.GetParameters(), p => p.IsOptional));
        if (usable != null)
        {
            return usable.Invoke(Array.ConvertAll(usable.GetParameters(), _ => Type.Missing));
        }
        return type.IsValueType
            ? Activator.CreateInstance(type, true)
            : throw new CannotCall(type.Name + " needs a constructor without parameters");
    }
}
