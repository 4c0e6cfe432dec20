package dev.cpwl.report;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A scene cut by one slice, and the window on it. */
record View(
    Scene scene, Slice slice, List<Section> domain, Optional<List<Section>> pieces, Window window) {
  static View of(Scene scene, Slice slice, Supplier<Sampler> sampler) {
    List<Section> domain = slice.cut(scene.domain());
    Optional<List<Section>> pieces = scene.pieces().map(slice::cut);
    List<Section> all =
        Stream.concat(domain.stream(), pieces.stream().flatMap(List::stream)).toList();
    List<PicturePoint> landmarks = scene.fault().isPresent() ? List.of(slice.origin()) : List.of();
    if (pieces.isEmpty()) {
      landmarks =
          sampler.get().landmarks(slice).stream()
              .filter(point -> domain.stream().anyMatch(cell -> cell.holds(point)))
              .toList();
    }
    return new View(scene, slice, domain, pieces, Window.of(slice, all, landmarks));
  }

  String acrossName() {
    return scene.signature().inputNames().get(slice.across());
  }

  /** A figure whose caption gives the inputs that are held, then some sentences. */
  Html figure(Html svg, String sentences) {
    String held = slice.held(scene.signature().inputNames(), scene.free());
    return Html.of(
        "<figure>\n{}<figcaption>{}{}</figcaption>\n</figure>\n",
        svg,
        held.isEmpty() ? "" : "With " + held + ". ",
        sentences);
  }
}
