package example.greenhouse;

/** What the grower can do from the panel by the door. */
public interface Controls {
    void setTarget(double celsius);
}
