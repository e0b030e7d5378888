from gyoji.engine.redrawing import PartCache, reused


def test_a_part_is_drawn_again_only_if_its_arguments_differ_or_it_has_been_out_of_sight():
    cache, drawn = PartCache(), []

    @reused
    def card(name, tools):
        drawn.append((name, len(tools)))
        return [name, len(tools)]

    def views(*seen):
        cache.next_state()
        return [cache.draw(card, *one) for one in seen]

    assert views(("a", []), ("a", ["pill"]), ("a", [])) == [["a", 0], ["a", 1], ["a", 0]]
    assert views(("a", []), ("b", [])) == [["a", 0], ["b", 0]]
    assert drawn == [("a", 0), ("a", 1), ("b", 0)]
    views(("a", ["pill"]))
    assert drawn[3:] == [("a", 1)]
