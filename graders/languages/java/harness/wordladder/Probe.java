package wordladder;

import java.lang.reflect.*;
import java.util.*;

/** The hooks that the kit writes into a copy of a submission, to count its steps and see its values. */
public final class Probe {
    private static final long[] COUNTS = new long[8192];
    private static final StringBuilder LOG = new StringBuilder();
    private static long limit = Long.MAX_VALUE, total;
    private static int level, edit, last, calls;

    static void begin(String settings) {
        String[] numbers = settings.split(" ");
        limit = Long.parseLong(numbers[0]);
        level = Integer.parseInt(numbers[1]);
        edit = Integer.parseInt(numbers[2]);
        total = last = calls = 0;
        Arrays.fill(COUNTS, 0);
        LOG.setLength(0);
    }

    /** Returns the log of the call since `begin`, which docs/worker-protocol.md defines. */
    static String end() {
        return "\u001f" + total + " " + last + tally() + LOG + "\u001f";
    }

    private static StringBuilder tally() {
        StringBuilder text = new StringBuilder();
        for (int hook = 0; hook < COUNTS.length; hook++) {
            if (COUNTS[hook] > 0) text.append(' ').append(hook).append(':').append(COUNTS[hook]);
        }
        return text;
    }

    public static boolean is(int number) {
        return number == edit;
    }

    public static void step(int hook, int call) {
        count(last = hook, 1);
        if (logs(1)) LOG.append('\n').append(hook).append(' ').append(call);
    }

    public static int enter(int hook) {
        step(hook, ++calls);
        return calls;
    }

    public static void value(int hook, int least, Object held) {
        if (least == 0 && LOG.length() == 0) LOG.append("\n#").append(tally());
        if (logs(least)) LOG.append('\n').append(hook).append('=').append(shown(held, 3));
    }

    public static <T> T result(int hook, T returned) {
        value(hook, 1, returned);
        return returned;
    }

    /** Counts a built-in's pass over `items`. A set is passed over only if `keyedToo`. */
    public static <T> T charge(int hook, int perStep, boolean keyedToo, T items) {
        if (items instanceof Collection && (keyedToo || !(items instanceof Set))) {
            count(hook, ((Collection<?>) items).size() / perStep);
        }
        return items;
    }

    private static boolean logs(int least) {
        return least <= level && LOG.length() < 600_000;
    }

    private static void count(int hook, long steps) {
        COUNTS[hook] += steps;
        if ((total += steps) > limit) throw new Error("Out of steps");
    }

    /** Returns `value` as Java would print it, with quotes. It calls none of the submission's code. */
    private static String shown(Object value, int depth) {
        if (value == null || value instanceof Number || value instanceof Boolean) return "" + value;
        if (value instanceof Character) return "'" + value + "'";
        if (value instanceof CharSequence) return "\"" + value + "\"";
        boolean isOwn = value.getClass().getClassLoader() != null;
        if (depth == 0) return "...";
        if (value instanceof Map.Entry && !isOwn) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return shown(entry.getKey(), depth) + "=" + shown(entry.getValue(), depth);
        }
        Object items = isOwn ? value : value instanceof Map ? ((Map<?, ?>) value).entrySet().toArray()
                : value instanceof Collection ? ((Collection<?>) value).toArray() : value;
        if (items.getClass().isArray()) {
            int count = Array.getLength(items);
            StringJoiner text = value instanceof Map ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "[", "]");
            for (int i = 0; i < count && count <= 40; i++) text.add(shown(Array.get(items, i), depth - 1));
            return count > 40 ? "<" + count + " items>" : text.toString();
        }
        StringJoiner text = new StringJoiner(", ", value.getClass().getSimpleName() + "[", "]");
        for (Field field : isOwn ? value.getClass().getDeclaredFields() : new Field[0]) {
            try {
                if (!field.isSynthetic() && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    text.add(field.getName() + "=" + shown(field.get(value), depth - 1));
                }
            } catch (IllegalAccessException hidden) {
                text.add("...");
            }
        }
        return text.toString();
    }
}
