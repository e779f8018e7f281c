import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Offers the engine of docs/writing-a-backend.md. */
public final class MyProvider implements BackendProvider {
  @Override
  public String name() {
    return "mine";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return new FloatArrayEngine();
  }
}
