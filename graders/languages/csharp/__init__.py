"""C# answers: built and run by the .NET SDK."""
