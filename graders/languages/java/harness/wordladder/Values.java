package wordladder;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.Stream;

/** Converts the judge's arguments to a method's parameter types, and the method's result to JSON. */
final class Values {
    private static final Object UNFIT = new Object();

    /** Returns the values `given` as arguments for `method`, or null if they do not fit its parameters. */
    static Object[] fitted(List<?> given, Method method) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[given.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = types.length == arguments.length ? fitted(given.get(i), types[i]) : UNFIT;
            if (arguments[i] == UNFIT) {
                return null;
            }
        }
        return arguments;
    }

    private static Object fitted(Object value, Class<?> type) {
        if (value instanceof String && type == char[].class) {
            return ((String) value).toCharArray();
        }
        if (!(value instanceof List)) {
            boolean fits = type.isInstance(value) || (type.isPrimitive() && !(value instanceof String));
            return fits ? value : UNFIT;
        }
        List<?> items = (List<?>) value;
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Object item = fitted(items.get(i), type.getComponentType());
                if (item == UNFIT) {
                    return UNFIT;
                }
                Array.set(array, i, item);
            }
            return array;
        }
        if (type.isAssignableFrom(ArrayList.class)) return items;
        if (type.isAssignableFrom(HashSet.class)) return new HashSet<>(items);
        if (type.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
        if (type.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>(items);
        if (type.isAssignableFrom(TreeSet.class)) return new TreeSet<>(items);
        if (type == ArrayDeque.class) return new ArrayDeque<>(items);
        if (type == Iterator.class) return items.iterator();
        if (type == Stream.class) return items.stream();
        return type.isAssignableFrom(Vector.class) ? new Vector<>(items) : UNFIT;
    }

    static String json(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json, 4);
        return json.toString();
    }

    static String returned(Object value) {
        StringBuilder json = new StringBuilder();
        if (write(value, json, 4)) {
            return "{\"reply\":\"returned\",\"value\":" + json + "}";
        }
        String text = String.valueOf(value);
        return "{\"reply\":\"returned-other\",\"type\":" + quoted(value.getClass().getSimpleName())
                + ",\"text\":" + quoted(text.substring(0, Math.min(200, text.length()))) + "}";
    }

    /**
     * Appends `value` to `json`. Returns false unless the value is null, a boolean, an integer, a
     * string, or collections or arrays of such values, nested at most `depth` deep.
     */
    private static boolean write(Object value, StringBuilder json, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long
                || value instanceof Short) {
            json.append(value);
            return true;
        }
        if (value instanceof String) {
            json.append(quoted((String) value));
            return true;
        }
        Object items = value instanceof Collection ? ((Collection<?>) value).toArray()
                : value instanceof Stream ? ((Stream<?>) value).toArray() : value;
        if (depth == 0 || !items.getClass().isArray()) {
            return false;
        }
        json.append('[');
        for (int i = 0; i < Array.getLength(items); i++) {
            if (!write(Array.get(items, i), json.append(i > 0 ? "," : ""), depth - 1)) {
                return false;
            }
        }
        json.append(']');
        return true;
    }

    static String quoted(CharSequence text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u00").append(Integer.toHexString(256 + letter).substring(1));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
