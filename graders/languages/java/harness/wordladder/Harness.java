package wordladder;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * The Java worker's main loop: reads the judge's requests, calls the submission and sends replies.
 * docs/worker-protocol.md defines the requests and the replies.
 */
public final class Harness implements Runnable {
    private static final String MARK = "\u001ereply\u001e";
    // Ignores close(), which a submission may call through `new PrintWriter(System.out).close()`.
    private static final PrintStream OUT = new PrintStream(System.out) {
        @Override
        public void close() {
            flush();
        }
    };
    private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
    private final BufferedReader requests =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8), 1 << 16);
    private final Map<String, byte[]> classes = new TreeMap<>();
    private final Map<String, Map<String, Callee>> calleesByPath = new HashMap<>();
    private ClassLoader loader;

    public static void main(String[] arguments) throws IOException {
        Harness harness = new Harness();
        harness.readClasses(new File("classes"), "");
        System.setIn(InputStream.nullInputStream());
        new Thread(null, harness, "answer", Long.parseLong(arguments[0]) << 20).start();
    }

    private void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                readClasses(file, prefix + file.getName() + ".");
                continue;
            }
            try (InputStream bytes = new FileInputStream(file)) {
                classes.put(prefix + file.getName().replace(".class", ""), bytes.readAllBytes());
            }
        }
    }

    @Override
    public void run() {
        try {
            reply("", "{\"reply\":\"ready\"}");
            for (String line; (line = requests.readLine()) != null; ) {
                if (line.startsWith("R") || line.startsWith("L")) {
                    loader = newLoader();
                    calleesByPath.clear();
                }
                line = line.substring(line.startsWith("R") ? 1 : 0);
                boolean isProbed = line.startsWith("P");
                if (isProbed) {
                    Probe.begin(requests.readLine());
                }
                List<?> given = (List<?>) readValue(line.charAt(1) == '1');
                System.setOut(line.charAt(2) == '1' ? NOWHERE : OUT);
                System.setErr(System.out);
                String json = respond(line.charAt(0) == 'L', line.substring(3), given);
                reply(isProbed ? Probe.end() : "", json);
            }
        } catch (IOException gone) {
            // The judge has closed the pipe.
        }
        Runtime.getRuntime().halt(0);
    }

    /** Returns a new class loader for the submission's classes, which resets their static fields. */
    private ClassLoader newLoader() {
        return new ClassLoader(Harness.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
            }

            @Override
            protected URL findResource(String name) {
                // The submission's data files are in the working directory, without their folders.
                File file = new File(new File(name).getName());
                try {
                    return file.isFile() ? file.toURI().toURL() : null;
                } catch (IOException malformed) {
                    return null;
                }
            }
        };
    }

    private Object readValue(boolean literal) throws IOException {
        String line = requests.readLine();
        String text = line.substring(1);
        switch (line.charAt(0)) {
            case 's':
                return literal ? text.intern() : text;
            case 'b':
                return text.equals("1");
            case 'i':
                return Integer.valueOf(text);
            default:
                List<Object> items = new ArrayList<>();
                for (int left = Integer.parseInt(text); left > 0; left--) {
                    items.add(readValue(literal));
                }
                return items;
        }
    }

    /** Returns the reply to a request to load or to call `entry`, which is `path` or `path#code`. */
    private String respond(boolean onlyLoad, String entry, List<?> given) {
        try {
            String[] pieces = entry.split("#", 2);
            Map<String, Callee> callees = callees(pieces[0], given);
            if (onlyLoad) {
                return "{\"reply\":\"loaded\",\"callees\":" + Values.json(callees.keySet()) + "}";
            }
            Callee first = callees.values().iterator().next();
            return Values.returned(callees.getOrDefault(pieces[pieces.length - 1], first).call(given));
        } catch (Throwable error) {
            while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
                error = error.getCause();
            }
            return threw(error);
        }
    }

    private Map<String, Callee> callees(String path, List<?> given) throws ClassNotFoundException {
        if (!calleesByPath.containsKey(path)) {
            List<Class<?>> loaded = new ArrayList<>();
            for (String name : classes.keySet()) {
                loaded.add(Class.forName(name, false, loader));
            }
            calleesByPath.put(path, Callee.find(path, given, loaded));
            for (Callee callee : calleesByPath.get(path).values()) {
                Class.forName(callee.owner().getName(), true, loader); // Runs its static initialisers.
            }
        }
        if (calleesByPath.get(path).isEmpty()) {
            throw new CannotCall("the kit found no way to call " + path + " with the part's arguments");
        }
        return calleesByPath.get(path);
    }

    private static String threw(Throwable error) {
        StringBuilder stack = new StringBuilder();
        for (StackTraceElement frame : error.getStackTrace()) {
            stack.append("at ").append(frame).append('\n');
        }
        String text = error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
        return "{\"reply\":\"threw\",\"error\":" + Values.quoted(text) + ",\"stack\":" + Values.quoted(stack) + "}";
    }

    private static void reply(String log, String json) {
        System.out.flush();
        byte[] bytes = (log + MARK + json + "\n").getBytes(StandardCharsets.UTF_8);
        OUT.write(bytes, 0, bytes.length);
        OUT.flush();
    }

    private static final class CannotCall extends RuntimeException {
        CannotCall(String why) {
            super(why);
        }
    }
}
