"""TypeScript answers: built and run by esbuild and Node.js."""
