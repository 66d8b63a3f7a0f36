"""Support for answers in TypeScript, which are built and run with esbuild and Node.js."""
