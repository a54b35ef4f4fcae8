package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

/** Opens the roof while the air is damp enough for mould. */
public class Vent extends EventLogNode {
    private static final int DAMP = 88;

    private final Hygrometer hygrometer;

    public Vent(Hygrometer hygrometer) {
        this.hygrometer = hygrometer;
    }

    @OnTrigger
    public boolean adjust() {
        auditLog.info("open", hygrometer.percent() >= DAMP);
        return true;
    }
}
