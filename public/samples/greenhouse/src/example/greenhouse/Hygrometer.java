package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnEventHandler;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

public class Hygrometer extends EventLogNode {
    private int percent;

    @OnEventHandler
    public boolean onReading(HumidityReading reading) {
        percent = reading.percent();
        auditLog.info("percent", percent);
        return true;
    }

    public int percent() {
        return percent;
    }
}
