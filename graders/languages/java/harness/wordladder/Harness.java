package wordladder;

import java.io.*;
import java.lang.reflect.*;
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
            reply("{\"reply\":\"ready\"}");
            for (String line; (line = requests.readLine()) != null; ) {
                if (line.startsWith("R") || line.startsWith("L")) {
                    loader = newLoader();
                }
                line = line.substring(line.startsWith("R") ? 1 : 0);
                List<?> given = (List<?>) readValue(line.charAt(1) == '1');
                System.setOut(line.charAt(2) == '1' ? NOWHERE : OUT);
                System.setErr(System.out);
                reply(respond(line.charAt(0) == 'L', line.substring(3), given));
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

    private String respond(boolean onlyLoad, String path, List<?> given) {
        try {
            int dot = path.lastIndexOf('.');
            Class<?> owner = find(dot < 0 ? "Solution" : path.substring(0, dot));
            if (onlyLoad) {
                return "{\"reply\":\"loaded\"}";
            }
            return Values.returned(call(owner, path.substring(dot + 1), given));
        } catch (Throwable error) {
            while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
                error = error.getCause();
            }
            return threw(error);
        }
    }

    private Class<?> find(String path) throws ClassNotFoundException {
        String found = null;
        for (String name : classes.keySet()) {
            // The path `Solution` means the class `Solution`, not the nested class
            // `Other$Solution`.
            boolean fits = ("." + name).endsWith("." + path.replace('.', '$'));
            found = found == null && (fits || name.equals("Solution$" + path)) ? name : found;
        }
        if (found == null) {
            throw new CannotCall("the submission has no class " + path);
        }
        return Class.forName(found, true, loader);
    }

    private static Object call(Class<?> owner, String name, List<?> given) throws ReflectiveOperationException {
        Method best = null;
        Object[] arguments = null;
        for (Method method : owner.getDeclaredMethods()) {
            Object[] fitted = method.getName().equals(name) ? Values.fitted(given, method) : null;
            if (fitted != null && (best == null || rank(method) < rank(best))) {
                best = method;
                arguments = fitted;
            }
        }
        if (best == null) {
            throw new CannotCall(name + " does not take the part's arguments");
        }
        best.setAccessible(true);
        return best.invoke(Modifier.isStatic(best.getModifiers()) ? null : instance(owner), arguments);
    }

    /** Returns the rank of an overload, lowest first: methods that take a List, then public methods. */
    private static int rank(Method method) {
        boolean takesList = Arrays.asList(method.getParameterTypes()).contains(List.class);
        return (takesList ? 0 : 2) + (Modifier.isPublic(method.getModifiers()) ? 0 : 1);
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == (isInner ? 1 : 0)) {
                constructor.setAccessible(true);
                return isInner ? constructor.newInstance(instance(type.getEnclosingClass())) : constructor.newInstance();
            }
        }
        throw new CannotCall(type.getSimpleName() + " needs a constructor without parameters");
    }

    private static String threw(Throwable error) {
        StringBuilder stack = new StringBuilder();
        for (StackTraceElement frame : error.getStackTrace()) {
            stack.append("at ").append(frame).append('\n');
        }
        String text = error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
        return "{\"reply\":\"threw\",\"error\":" + Values.quoted(text) + ",\"stack\":" + Values.quoted(stack) + "}";
    }

    private static void reply(String json) {
        System.out.flush();
        byte[] bytes = (MARK + json + "\n").getBytes(StandardCharsets.UTF_8);
        OUT.write(bytes, 0, bytes.length);
        OUT.flush();
    }

    private static final class CannotCall extends RuntimeException {
        CannotCall(String why) {
            super(why);
        }
    }
}
