package wordladder;

import java.lang.reflect.*;
import java.util.*;

/** One way to call a submitted function: a method, and the object on which to call it. */
final class Callee {
    private final Method method;
    /** Gives the object that has the method or the field. It is null for a static member. */
    private final Maker maker;
    /** The field that holds the function as a lambda, or null if the function is a method. */
    private final Field field;

    private Callee(Method method, Maker maker, Field field) {
        this.method = method;
        this.maker = maker;
        this.field = field;
        method.setAccessible(true);
    }

    Class<?> owner() {
        return (field == null ? method : field).getDeclaringClass();
    }

    Object call(List<?> given) throws ReflectiveOperationException {
        Object object = maker == null ? null : maker.make();
        return method.invoke(field == null ? object : field.get(object), Values.fitted(given, method));
    }

    /** Returns the ways to call the function `path` with arguments like `given`, by their code. */
    static Map<String, Callee> find(String path, List<?> given, List<Class<?>> classes) {
        int dot = path.lastIndexOf('.');
        String name = path.substring(dot + 1), wanted = path.substring(0, Math.max(dot, 0)).replace('.', '$');
        Map<String, Callee> found = new LinkedHashMap<>();
        for (Class<?> owner : classes) {
            // The path `Solution` means the class `Solution`, not the nested class `Other.Solution`.
            // The kit puts a file with a bare method inside a class `Solution`.
            boolean fits = dot < 0 || ("." + owner.getName()).endsWith("." + wanted)
                    || ("." + owner.getName()).endsWith(".Solution$" + wanted);
            if (fits && owner.getCanonicalName() != null) {
                addWays(owner, name, given, classes, found);
            } else if (owner.isEnum()) { // The path may name a constant that has a body of its own.
                Map<String, Callee> ways = new LinkedHashMap<>();
                addWays(owner, name, given, classes, ways);
                ways.keySet().removeIf(code -> !("." + code).endsWith("." + path));
                found.putAll(ways);
            }
        }
        return found;
    }

    private static void addWays(
            Class<?> owner, String name, List<?> given, List<Class<?>> classes, Map<String, Callee> found) {
        Method method = bestOverload(owner, name, given);
        Field field = null;
        for (Field each : method == null ? owner.getDeclaredFields() : new Field[0]) {
            if (each.getName().equals(name) && each.getType().isInterface()) {
                field = each;
                field.setAccessible(true);
                method = bestOverload(each.getType(), null, given);
            }
        }
        if (method == null) {
            return;
        }
        String ending = "." + (field == null ? "" : name + ".") + method.getName();
        if (Modifier.isStatic((field == null ? method : field).getModifiers())) {
            Callee callee = new Callee(method, null, field);
            found.put(callee.owner().getCanonicalName() + ending, callee);
            return;
        }
        for (Maker maker : Maker.of(owner, classes, Maker.MAX_DEPTH)) {
            found.put(maker.code + ending, new Callee(method, maker, field));
        }
    }

    /** Returns the method `name` that a caller would get, or with no name, the abstract method. */
    private static Method bestOverload(Class<?> owner, String name, List<?> given) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> type = owner; type != null && type != Object.class; type = type.getSuperclass()) {
            methods.addAll(Maker.sorted(type.getDeclaredMethods()));
        }
        methods.addAll(Maker.sorted(owner.getMethods()));
        Method best = null;
        for (Method method : methods) {
            boolean isNamed = name == null ? Modifier.isAbstract(method.getModifiers()) : method.getName().equals(name);
            if (isNamed && Values.fitted(given, method) != null && (best == null || rank(method) < rank(best))) {
                best = method;
            }
        }
        return best;
    }

    /** Returns the rank of an overload, lowest first: by who may call it, then by taking a List. */
    private static int rank(Method method) {
        int modifiers = method.getModifiers();
        int rank = Modifier.isPublic(modifiers) ? 0 : Modifier.isPrivate(modifiers) ? 200 : 100;
        for (Class<?> type : method.getParameterTypes()) {
            boolean isOwnType = type == String.class || type == List.class || type.isPrimitive();
            rank += isOwnType ? 0 : type.isAssignableFrom(ArrayList.class) ? 1 : 2;
        }
        return rank;
    }
}
