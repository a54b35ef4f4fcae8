package example.greenhouse;

public record HumidityReading(int percent) {}
