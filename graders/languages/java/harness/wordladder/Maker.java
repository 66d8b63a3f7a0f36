package wordladder;

import java.lang.reflect.*;
import java.util.*;

/** One way to get an object of a submitted class: a constructor, a static field or a factory. */
final class Maker {
    static final int MAX_DEPTH = 4;
    private static final int MAX_WAYS = 6;
    /** The expression that a person would write to get the object. */
    final String code;
    private final Member member;
    private final List<Maker> arguments;

    private Maker(Member member, List<Maker> arguments) {
        this.member = member;
        this.arguments = arguments;
        this.code = code(member, arguments);
        ((AccessibleObject) member).setAccessible(true);
    }

    Object make() throws ReflectiveOperationException {
        Object[] values = new Object[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = arguments.get(i).make();
        }
        return member instanceof Field ? ((Field) member).get(null)
                : member instanceof Method ? ((Method) member).invoke(null)
                : ((Constructor<?>) member).newInstance(values);
    }

    /** Returns the likeliest ways to get a `type`, given all the submission's `classes`. */
    static List<Maker> of(Class<?> type, List<Class<?>> classes, int depth) {
        if (depth == 0 || !classes.contains(type)) {
            return List.of();
        }
        List<Maker> plain = constructors(type, classes, 1);
        if (!plain.isEmpty() && !Modifier.isPrivate(plain.get(0).member.getModifiers())) {
            return plain;
        }
        List<Maker> found = suppliers(type, classes);
        if (found.isEmpty()) {
            found = plain.isEmpty() ? constructors(type, classes, depth) : plain;
        }
        // Any subclass will do for an argument. The judge itself tries the subclasses of a method's class.
        for (Class<?> heir : found.isEmpty() && depth < MAX_DEPTH ? classes : List.<Class<?>>of()) {
            if (heir != type && type.isAssignableFrom(heir)) {
                found.addAll(constructors(heir, classes, depth));
            }
        }
        return found.subList(0, Math.min(MAX_WAYS, found.size()));
    }

    /** Returns the static fields, and the static methods without parameters, that give a `type`. */
    private static List<Maker> suppliers(Class<?> type, List<Class<?>> classes) {
        List<Maker> found = new ArrayList<>();
        for (Class<?> owner : classes) {
            for (Method method : sorted(owner.getDeclaredMethods())) {
                if (method.getParameterCount() == 0 && classes.contains(method.getReturnType())) {
                    addIfItGives(type, method, method.getReturnType(), found);
                }
            }
            for (Field field : owner.getDeclaredFields()) {
                if (classes.contains(field.getType())) {
                    addIfItGives(type, field, field.getType(), found);
                }
            }
        }
        return found;
    }

    private static void addIfItGives(Class<?> type, Member member, Class<?> declared, List<Maker> found) {
        boolean isRelated = type.isAssignableFrom(declared) || declared.isAssignableFrom(type);
        boolean isOffered = Modifier.isStatic(member.getModifiers()) && !Modifier.isPrivate(member.getModifiers());
        try {
            if (isRelated && isOffered && type.isInstance(new Maker(member, List.of()).make())) {
                found.add(new Maker(member, List.of()));
            }
        } catch (ReflectiveOperationException | LinkageError failed) {
            // A supplier that fails is no way to get the object.
        }
    }

    /** Returns the calls of constructors of `type` whose arguments are submitted objects too. */
    private static List<Maker> constructors(Class<?> type, List<Class<?>> classes, int depth) {
        List<Maker> found = new ArrayList<>();
        if (Modifier.isAbstract(type.getModifiers()) || type.getCanonicalName() == null) {
            return found;
        }
        for (Constructor<?> constructor : sorted(type.getDeclaredConstructors())) {
            List<List<Maker>> choices = List.of(List.of());
            for (Class<?> parameter : constructor.getParameterTypes()) {
                choices = extended(choices, of(parameter, classes, depth - 1));
            }
            for (List<Maker> arguments : choices) {
                found.add(new Maker(constructor, arguments));
            }
        }
        return found;
    }

    private static List<List<Maker>> extended(List<List<Maker>> choices, List<Maker> next) {
        List<List<Maker>> longer = new ArrayList<>();
        for (List<Maker> choice : choices.subList(0, Math.min(MAX_WAYS, choices.size()))) {
            for (Maker maker : next) {
                longer.add(new ArrayList<>(choice));
                longer.get(longer.size() - 1).add(maker);
            }
        }
        return longer;
    }

    /** Returns `members` in a fixed order, which reflection does not promise. */
    static <T> Collection<T> sorted(T[] members) {
        Map<String, T> byText = new TreeMap<>();
        for (T member : members) {
            byText.put(member.toString(), member);
        }
        return byText.values();
    }

    private static String code(Member member, List<Maker> arguments) {
        Class<?> owner = member.getDeclaringClass();
        if (!(member instanceof Constructor)) {
            return owner.getCanonicalName() + "." + member.getName() + (member instanceof Method ? "()" : "");
        }
        LinkedList<String> codes = new LinkedList<>();
        for (Maker argument : arguments) {
            codes.add(argument.code);
        }
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        String start = isInner ? codes.pop() + ".new " + owner.getSimpleName() : "new " + owner.getCanonicalName();
        return start + "(" + String.join(", ", codes) + ")";
    }
}
