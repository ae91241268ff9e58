"""What people type in each language, at 10:00 in Berlin on Thursday 31 December 2026."""

from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.host.clocks.clock import DAY, HOUR
from bot.host.commands import typed
from bot.host.commands.typed.zones import read_zone
from render.host import typed as words
from render.language import languages, speaking
from render.verbs import Refused
from render.wording import duration

ZONE = "Europe/Berlin"
NOW = datetime(2026, 12, 31, 10, tzinfo=ZoneInfo(ZONE)).timestamp()

# Each line is what is meant, then the ways to say it. Two readings are asked about.
MOMENTS = """
en 31.12 18:00 = 6pm; 18:00; until 18h; today at 6 p.m.; this evening; at 6 this evening; at 18
en 31.12 21:00 = tonight; tonight at 9; 9 tonight; 9 in the evening
en 31.12 17:00 = today at 5; 5 this afternoon; 2026-12-31T17:00
en 31.12 11:00 = this morning at 11; 11 am; 1h; in an hour
en 31.12 11:30 = an hour and a half; 1h30; one and a half hours
en 01.01 00:00 = tomorrow; tmrw; Fri; this friday; next month; midnight; tonight at midnight
en 01.01 00:00 = the 1st; back on friday; till tomorrow; today 24:00
en 01.01 02:00 = tonight at 2; 2am
en 01.01 04:00 = 18h; in 18h; for 18 hours
en 01.01 06:00 = tomorrow morning; friday morning
en 01.01 10:30 = tomorrow 10:30; 10:30 tomorrow; friday, 10.30am
en 01.01 12:00 = tomorrow noon; noon tomorrow; friday at 12; tomorrow at midday
en 02.01 00:00 = the day after tomorrow; the weekend; this weekend; Sat.
en 03.01 17:00 = in 3 days at 5pm; sunday 5pm; 5pm on sunday
en 04.01 00:00 = next week; next monday; monday next week; Mon 4 Jan; Monday the 4th
en 07.01 00:00 = thursday; next thursday
en 08.01 00:00 = friday next week; next week friday
en 12.01 00:00 = the 12th; 12th; January 12th; the 12th of January; 12jan; Jan 12, 2027
en 01.01 00:00, 08.01 00:00 = next friday
en 01.01 05:00, 01.01 17:00 = friday at 5; tomorrow 5 o'clock
en 01.01 05:30, 01.01 17:30 = tomorrow 5:30
en 01.01 00:00, 02.01 00:00 = friday midnight
en 31.12 18:00, 07.01 18:00 = thursday 6pm
en 31.12 11:00, 31.12 23:00 = at 11
en 31.12 17:00, 01.01 05:00 = tonight at 5
en 01.02 00:00, 02.01 00:00 = 1/2
en  = from monday; after friday; 3 days ago; 3-5 march; jan 3 to jan 5; morning; week; 3 mon
en  = 5th next month; half 7
en  = quarter to 5; tomorrow 25:00; monday tuesday; tomorrow 5pm EST; not friday
de 31.12 18:00 = 18 Uhr; bis 18 Uhr; um 18h; bis 18h; heute Abend; heute abend um 6; 18uhr
de 31.12 18:30 = 18.30 Uhr; bis 18.30; heute 18:30 Uhr; um 18.30
de 31.12 11:00 = heute Morgen um 11; heute Vormittag um 11 Uhr; 11 Uhr; in einer Stunde
de 31.12 10:30 = eine halbe Stunde; in einer halben Stunde; 30 Min.
de 31.12 11:30 = anderthalb Stunden; 1,5 Std.; 90 Minuten
de 01.01 00:00 = morgen; bis Freitag; Fr.; nächsten Monat; Mitternacht; 1.1.; am ersten Januar
de 01.01 00:00 = Ende des Monats; bis Monatsende
de 01.01 02:00 = heute Nacht um 2; 2 Uhr nachts
de 01.01 04:00 = 18 Stunden; in 18h; für 18 Std; fuer 18 stunden
de 01.01 06:00 = morgen früh; morgen frueh; Freitagmorgen; Freitag Morgen
de 01.01 09:00 = morgen 9 Uhr; morgen früh um 9; Freitag um 9 Uhr; morgen 9am; 9 Uhr morgens
de 01.01 12:00 = morgen Mittag; Freitagmittag
de 01.01 18:00 = Freitagabend; morgen Abend; Freitag bis 18 Uhr; Fr, 18:00
de 02.01 00:00 = übermorgen; uebermorgen; ubermorgen; ÜBERMORGEN; bis zum Wochenende
de 04.01 00:00 = naechsten Montag; nächste Woche; nachste woche; kommenden Montag; Mo, 4.1.
de 05.01 10:00 = fünf Tage; fuenf Tage; in 5 Tagen; die nächsten 5 Tage; noch 5 tage
de 08.01 00:00 = nächste Woche Freitag; Freitag nächster Woche
de 12.01 00:00 = 12.1.; 12.01; bis 12.01; 12. 1. 2027; 12.01.27; bis zum 12.; am 12. Januar
de 03.03 00:00 = 3. März; 3. Maerz; 3 marz; 3. Mär
de 01.01 00:00, 08.01 00:00 = nächsten Freitag
de 01.01 05:00, 01.01 17:00 = morgen um 5; morgen um 5 Uhr
de 31.12 18:00, 01.01 04:00 = 18h
de 31.12 18:00, 18.01 00:00 = bis 18
de  = ab Montag; gestern; halb 7; vor 3 Tagen; vom 3. bis 5. März; übernächste Woche; Abend
es 31.12 11:00 = esta mañana a las 11; esta manana a las once; a las 11 de la mañana; en una hora
es 31.12 18:00 = hasta las 18; hasta las 18h; a las 18 horas; a las 6 de la tarde; hasta las 18 hs
es 31.12 17:30 = hoy a las 5 y media de la tarde; esta tarde a las 5:30
es 31.12 22:00 = esta noche a las 10; hoy a las 10 de la noche; 10 p. m.
es 31.12 13:00 = a la una de la tarde; dentro de 3 horas; por 3h
es 31.12 11:30 = hora y media; una hora y media
es 01.01 00:00 = mañana; manana; hasta mañana; el viernes; el mes que viene; primero de enero
es 01.01 00:00 = hasta fin de mes
es 31.12 12:00 = 2 horas; mediodía
es 05.01 05:00, 05.01 17:00 = el 5 a las 5
es  = el 5 del mes que viene
es 01.01 06:00 = mañana por la mañana; mañana en la mañana; el viernes por la mañana
es 01.01 11:00 = mañana a las 11 de la mañana; mañana 11:00; mañana por la mañana a las 11
es 01.01 10:00 = 24h; 24 horas; un día
es 01.01 12:00 = mañana al mediodía; mañana a mediodia
es 02.01 00:00 = pasado mañana; pasado manana; el fin de semana; el sábado; sabado
es 04.01 00:00 = la semana que viene; la próxima semana; el lunes que viene; vuelvo el lunes
es 05.01 00:00 = el martes; mar; mar 5 ene
es 12.01 00:00 = el 12; hasta el día 12; hasta el 12 de enero; 12/1; 12 de enero del 2027
es 12.01 00:00 = hasta el 12
es 12.01 12:00 = el 12 por la tarde
es 15.01 10:00 = quince días; 15 dias; de aquí a 15 días
es 03.03 00:00 = 3 mar; 3 de marzo
es 01.01 11:00, 01.01 23:00 = mañana a las 11
es 01.01 00:00, 08.01 00:00 = el próximo viernes; el viernes que viene
es 31.12 18:00, 01.01 04:00 = 18 horas; 18h
es  = desde el lunes; ayer; hace 3 días; el lunes pasado; del 3 al 5 de marzo; a las 5 menos cuarto
pt_BR 31.12 18:00 = até as 18h; ate as 18h; até às 18 horas; até 18h; às 18; hoje às 6 da tarde
pt_BR 31.12 18:30 = até as 18h30; às 18h30min; hj 18:30; às 6 e meia da tarde
pt_BR 31.12 21:00 = hoje à noite; esta noite; hoje a noite as 9; 9 da noite
pt_BR 31.12 12:00 = meio-dia; até o meio dia; daqui a 2 horas; em duas horas; por 2h
pt_BR 31.12 10:30 = meia hora; daqui a meia hora
pt_BR 01.01 00:00 = amanhã; amanha; sexta-feira; sexta feira; meia-noite; mês que vem; 1º de janeiro
pt_BR 01.01 04:00 = em 18h; daqui a 18 horas; por 18 horas
pt_BR 01.01 06:00 = amanhã de manhã; amanhã cedo; sexta de manha
pt_BR 01.01 09:00 = amanhã às 9h; amanha 9h; amanhã às 9 da manhã; sexta às 9 horas
pt_BR 01.01 22:00 = um dia e meio; 1d 12h; 1 dia e 12 horas
pt_BR 02.01 00:00 = depois de amanhã; depois de amanha; fim de semana; no sábado
pt_BR 04.01 00:00 = semana que vem; próxima semana; até a próxima segunda; seg; volto segunda
pt_BR 10.01 10:00 = dez dias; daqui 10 dias; até daqui a dez dias
pt_BR 12.01 00:00 = até dia 12 de janeiro; até o dia 12; dia 12; 12/01; dia 12/1; em 12 de janeiro
pt_BR 12.01 18:00 = dia 12 às 18h; 12/01 18h; terça, 12 de janeiro às 18:00
pt_BR 01.01 00:00, 08.01 00:00 = próxima sexta; sexta que vem
pt_BR 31.12 18:00, 01.01 04:00 = 18h; 18 horas
pt_BR  = ontem; há 3 dias; a partir de segunda; depois de sexta; de 3 a 5 de março; noite
"""

HOURS = """
en 23:00–07:00 = 11pm-7am; 11 at night to 7 in the morning; between 23 and 7; eleven pm to seven
en 00:00–07:00 = midnight to 7; 0-7; 24-7
en 01:00–07:00 = 1-7
en 23:00–07:00, 11:00–19:00 = 11-7
en 00:00–07:00, 12:00–19:00 = 12-7
de 23:00–07:00 = von 23 bis 7 Uhr; 23 Uhr bis 7 Uhr; zwischen 23 und 7 Uhr; 23.00 - 07.00 Uhr
de 22:00–06:00 = 10 Uhr abends bis 6 Uhr morgens; abends 10 bis 6; 22-6 uhr
de 00:00–08:00 = Mitternacht bis 8; 0 bis 8 Uhr
es 23:00–07:00 = de 23 a 7; de las 23 a las 7; entre las 23 y las 7; desde las 23 hasta las 7
es 23:00–07:00 = de 11 de la noche a 7 de la mañana; 23h a 7h; de 23 a 7 horas
es 00:00–08:00 = de medianoche a 8; de 12 de la noche a 8
es 23:00–07:00, 11:00–19:00 = de 11 a 7
pt_BR 23:00–07:00 = das 23h às 7h; das 23 as 7; entre 23h e 7h; 11 da noite às 7 da manhã
pt_BR 22:30–06:00 = 22h30 até 6h; de 22:30 a 6:00; das 22h30 até as 6h
pt_BR 00:00–07:00 = da meia-noite às 7; 0h-7h
"""

SPANS = """
en 36 = a day and a half; one and a half days; 1 day, 12 hours
de 36 = anderthalb Tage; 1,5 Tage; 36 Std.; 1 Tag 12 Std
de 288 = zwölf Tage; zwoelf Tage
es 36 = día y medio; un dia y medio; 36 horas; 1 día y 12 horas
es 0.5 = media hora; 30 min
pt_BR 36 = um dia e meio; 36 horas; 36h; 1 dia e 12 horas
pt_BR 240 = dez dias
"""


def rows(table):
    for line in table.strip().splitlines():
        head, _, phrases = line.partition(" = ")
        language, _, meant = head.partition(" ")
        yield from ((language, phrase, meant) for phrase in phrases.split("; "))


def shown(moment):
    return datetime.fromtimestamp(moment, ZoneInfo(ZONE))


@pytest.mark.parametrize(("language", "phrase", "meant"), list(rows(MOMENTS)))
def test_moments(language, phrase, meant):
    with speaking(language):
        found = typed.moments_meant(phrase, ZONE, NOW)
    assert {f"{shown(moment):%d.%m %H:%M}" for moment in found} == set(meant.split(", ")) - {""}
    assert all(NOW < moment < NOW + 90 * DAY for moment in found)


@pytest.mark.parametrize(("language", "phrase", "meant"), list(rows(HOURS)))
def test_hours(language, phrase, meant):
    with speaking(language):
        assert ", ".join(map(words.hours_label, typed.hours_meant(phrase))) == meant


@pytest.mark.parametrize(("language", "phrase", "hours"), list(rows(SPANS)))
def test_spans(language, phrase, hours):
    with speaking(language):
        assert typed.read_duration(phrase, "time", 1, 20 * DAY) == float(hours) * HOUR


@pytest.mark.parametrize("language", languages())
def test_whatever_is_shown_is_read_as_itself(language):
    with speaking(language):
        for moment in range(int(NOW) + 14 * HOUR, int(NOW) + 365 * DAY, 3 * DAY + 90 * 60):
            label = words.moment_label(shown(moment), ZONE)
            assert typed.read_moment(label, ZONE, NOW) == moment, label
            question = words.which_date("?", [shown(moment)])
            assert typed.read_moment(question.split("`")[1], ZONE, NOW) == moment, question
        for start in range(0, 24 * 60, 30):
            for span in ((start, (start + length) % (24 * 60)) for length in (30, 420, 720)):
                assert typed.read_hours(words.hours_label(span)) == span
        for seconds in (60, 61, HOUR, DAY, 3 * DAY + 2 * HOUR + 61, 365 * DAY):
            assert typed.read_duration(duration(seconds, 4), "time", 1, 365 * DAY) == seconds
        assert typed.says(words.OFF(), "off")


WORDS = sorted({word for _, phrase, _ in rows(MOMENTS + HOURS.lstrip()) for word in phrase.split()})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(languages()),
    st.lists(st.sampled_from([*WORDS, "9999", "0", "²", "٣", "999999999w"]), max_size=5),
)
def test_any_words_are_read_or_refused(language, said):
    with speaking(language):
        moments = typed.moments_meant(" ".join(said), ZONE, NOW)
        assert moments == sorted(set(moments))
        with suppress(Refused):
            assert all(start != end for start, end in typed.hours_meant(" ".join(said)))


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("zone", "names"),
    [
        ("Europe/Berlin", "München; Muenchen; munchen; Munich; Köln; Koeln; Hamburg; MEZ; MESZ"),
        ("America/Los_Angeles", "San Francisco; Seattle; California"),
        ("Europe/Madrid", "Sevilla; Bilbao"),
        ("America/Sao_Paulo", "Rio de Janeiro; Belo Horizonte; Brasília; horario de brasilia"),
        ("America/Mexico_City", "Guadalajara"),
        ("Europe/Warsaw", "Łódź; lodz"),
        ("Europe/Istanbul", "İzmir; Diyarbakır; diyarbakir"),
    ],
)
def test_towns_and_native_names_of_zones(language, zone, names):
    def clock(name):
        return [datetime(2027, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7)]

    with speaking(language):
        for name in names.split("; "):
            found = read_zone(name, NOW).certain
            assert found, name
            assert clock(found) == clock(zone), name
