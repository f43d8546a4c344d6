"""Local time, which comes from TZ and the system's zone files."""

import os

from shell import ShellTest


class TimeZones(ShellTest):
    def assert_in_zone(self, zone: str, expression: str, expected: str) -> None:
        outcome = self.hunch("-p", expression, env=os.environ | {"TZ": zone})
        self.assert_prints(outcome, expected + "\n")

    def test_rules_are_the_current_ones(self) -> None:
        for zone, day, minutes in [
            ("America/Mexico_City", "2023-07-01", -360),
            ("America/Ciudad_Juarez", "2023-01-15", -420),
            ("Africa/Cairo", "2023-07-01", 180),
            ("Asia/Almaty", "2024-07-01", 300),
            ("Europe/Berlin", "+200000-07-01", 120),
        ]:
            self.assert_in_zone(
                zone, f"`${{-new Date('{day}').getTimezoneOffset()}}`", str(minutes)
            )

    def test_the_forms_of_the_variable(self) -> None:
        source = "new Date(0).getHours() + ' ' + Intl.DateTimeFormat().resolvedOptions().timeZone"
        for zone in ["Asia/Tokyo", ":Asia/Tokyo", "/usr/share/zoneinfo/Asia/Tokyo"]:
            self.assert_in_zone(zone, source, "9 Asia/Tokyo")
        self.assert_in_zone("JST-9", source, "9 +09:00")
        self.assert_in_zone("Nowhere/Else", source, "0 UTC")

    def test_times_that_happen_never_or_twice(self) -> None:
        source = "[[2, 10, 2], [10, 3, 1]].map((at) => new Date(2024, ...at, 30)).join('\\n')"
        expected = (
            "Sun Mar 10 2024 03:30:00 GMT-0400 (Eastern Daylight Time)\n"
            "Sun Nov 03 2024 01:30:00 GMT-0400 (Eastern Daylight Time)"
        )
        self.assert_in_zone("America/New_York", source, expected)

    def test_assigning_the_variable_changes_local_time(self) -> None:
        source = """["Asia/Tokyo", "America/New_York"].flatMap((zone) => {
          process.env.TZ = zone;
          return [new Date(0).getHours(), new Date(0).toLocaleTimeString("de")];
        }).join()"""
        self.assert_in_zone("UTC", source, "9,09:00:00,19,19:00:00")
