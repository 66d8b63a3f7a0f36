// The C# worker's main loop: reads the judge's requests, calls the submission and sends replies.
// docs/worker-protocol.md defines the requests and the replies.
#pragma warning disable SYSLIB0046 // Aborting a thread is the only way to get its stack trace.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;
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
    static readonly StreamReader Requests = new(Pipe(0, FileAccess.Read), Encoding.UTF8, false, 1 << 16);
    static readonly StreamWriter Replies = new(Pipe(1, FileAccess.Write)) { AutoFlush = true };
    static readonly TextWriter Prints = new StreamWriter(Pipe(1, FileAccess.Write)) { AutoFlush = true };
    static readonly byte[] Image = File.ReadAllBytes("answer.dll");
    static readonly Dictionary<string, List<Callee>> CalleesByPath = [];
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
                CalleesByPath.Clear();
            }
            line = line.TrimStart('R');
            if (line[0] == 'P')
            {
                WordLadderProbe.Begin(Requests.ReadLine());
            }
            var given = (List<object>)ReadValue(line[1] == '1');
            Console.SetOut(line[2] == '1' ? TextWriter.Null : Prints);
            Console.SetError(Console.Out);
            string reply = Respond(line[0] == 'L', line[3..], given);
            Replies.Write(WordLadderProbe.End() + Mark + reply + "\n");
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

    // Returns the reply to a request to load or to call `entry`, which is `path` or `path#code`.
    static string Respond(bool onlyLoad, string entry, List<object> given)
    {
        try
        {
            string[] pieces = entry.Split('#', 2);
            List<Callee> callees = CalleesOf(pieces[0], given);
            if (onlyLoad)
            {
                RuntimeHelpers.RunClassConstructor(callees[0].Method.DeclaringType.TypeHandle);
                string codes = string.Join(",", callees.ConvertAll(each => Values.Quoted(each.Code)));
                return "{\"reply\":\"loaded\",\"callees\":[" + codes + "]}";
            }
            Callee callee = callees.Find(each => each.Code == pieces[^1]) ?? callees[0];
            return Values.Returned(Values.Call(callee.Method, callee.Make(), given));
        }
        catch (Exception error)
        {
            while (error is TypeInitializationException or TargetInvocationException)
            {
                error = error.InnerException;
            }
            string text = Values.Quoted(error.GetType().Name + ": " + error.Message);
            // A probe names the line by itself, and the stack trace of a deep recursion takes seconds.
            string stack = WordLadderProbe.IsOn ? "" : error.StackTrace ?? "";
            return "{\"reply\":\"threw\",\"error\":" + text + ",\"stack\":" + Values.Quoted(stack) + "}";
        }
    }

    static List<Callee> CalleesOf(string path, List<object> given)
    {
        if (!CalleesByPath.TryGetValue(path, out List<Callee> callees))
        {
            CalleesByPath[path] = callees = new Callees(assembly).Find(path, given);
        }
        return callees.Count > 0 ? callees : throw new CannotCall($"the kit found no way to call {path} with the part's arguments");
    }
}
