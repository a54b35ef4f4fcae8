package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnEventHandler;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

/** The latest air temperature. The probe sends NaN when its reading fails a checksum. */
public class AirProbe extends EventLogNode {
    private double celsius;

    @OnEventHandler
    public boolean onReading(AirReading reading) {
        celsius = reading.celsius();
        auditLog.info("celsius", celsius);
        return true;
    }

    public double celsius() {
        return celsius;
    }
}
