from harness.servers import Server


def test_a_name_is_found_as_it_was_typed_at_the_table(command, tmp_path):
    """A name pasted from a chat can hold characters that do not show, which the table drops."""
    typed = "Ann\u200d\u2800Lee"
    with Server(tmp_path / "served") as server:
        host = server.new_table(typed)
        status, out, _ = command("recover", typed, "--data", server.folder)
        host.guest("Grandma")
        assert "That's me" in command("recover", "Grandma", "--data", server.folder).err
    assert status == 0 and f"/t/{host.table_id}#key=" in out
