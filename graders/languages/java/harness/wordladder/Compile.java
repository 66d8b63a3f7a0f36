package wordladder;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java files as javac does, except that a public class may be in a file of any name. */
public class Compile {
    public static void main(String[] arguments) {
        List<String> options = new ArrayList<>();
        List<JavaFileObject> sources = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.endsWith(".java")) {
                sources.add(new Source(argument));
            } else {
                options.add(argument);
            }
        }
        var task = ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources);
        System.exit(task.call() ? 0 : 1);
    }

    private static class Source extends SimpleJavaFileObject {
        Source(String name) {
            super(URI.create(name), Kind.SOURCE);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) throws IOException {
            return Files.readString(Path.of(getName()));
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }
}
