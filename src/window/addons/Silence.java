package tentti;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import javax.sound.sampled.*;
import javax.sound.sampled.spi.MixerProvider;

/** A sound card that plays nothing. Without one, Java throws at the first sound. */
public final class Silence extends MixerProvider {
    private static final Mixer.Info INFO = new Mixer.Info("Silence", "", "", "") {};

    @Override
    public Mixer.Info[] getMixerInfo() {
        return new Mixer.Info[] {INFO};
    }

    @Override
    public Mixer getMixer(Mixer.Info info) {
        return (Mixer) inert(Mixer.class);
    }

    private static Object inert(Class<?> type) {
        return Proxy.newProxyInstance(Silence.class.getClassLoader(), new Class<?>[] {type}, Silence::answer);
    }

    private static Object answer(Object self, Method method, Object[] args) throws InterruptedException {
        Class<?> type = method.getReturnType();
        switch (method.getName()) {
            case "getMixerInfo": return INFO;
            case "getLine": return inert(((Line.Info) args[0]).getLineClass());
            case "getControl": return control((Control.Type) args[0]);
            case "isLineSupported": return true;
            case "equals": return self == args[0];
            case "write":
                // At about the pace of a CD, or a tune in a loop would take a whole processor.
                Thread.sleep(1 + (int) args[2] / 176);
                return args[2];
            default:
                if (type.isArray()) return Array.newInstance(type.getComponentType(), 0);
                return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
        }
    }

    private static Control control(Control.Type type) {
        if (type instanceof BooleanControl.Type) return new BooleanControl((BooleanControl.Type) type, false) {};
        return new FloatControl((FloatControl.Type) type, -80, 6.0206f, 1, 0, 0, "dB") {};
    }
}
