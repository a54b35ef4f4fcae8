package example.greenhouse;

public record AirReading(double celsius) {}
