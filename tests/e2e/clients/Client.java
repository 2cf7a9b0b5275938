import java.util.List;
import java.util.Objects;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Calls every operation through openapi-generator's Java client. */
final class Client {
    public static void main(String[] args) throws Exception {
        var client = new ApiClient();
        client.updateBaseUri(args[0]);
        var queen = new QueenApi(client);
        var steps = new StepsApi(client);
        var attacks = new AttacksApi(client);

        var trip = queen.solveQueen(List.of(new QueenCase().x1(5).y1(5).x2(4).y2(3)), true, null).get(0);
        expect(trip.getExplanation().getPath().size(), 3);
        var walk = steps.solveSteps(List.of(new StepsCase().x1(0).y1(0).x2(100_000).y2(100_000)), null, null).get(0);
        expect(walk.getSteps(), 20_000_200_000L);
        var board = attacks.solveAttacks(List.of(new AttacksCase().id("a").m(999_999).n(999_998)), null, null).get(0);
        expect(board.getId(), "a");
        expect(board.getAttacks(), "3333314333366999982");

        expect(queen.solveQueenEach(queen.generateQueen(7L, 1L, null), null, null).size(), 7);
        expect(steps.solveStepsEach(steps.generateSteps(7L, 1L, null), null, null).get(6).getAnswer().getCase(), 7L);
        // An answer this long is chunked.
        expect(attacks.solveAttacksEach(attacks.generateAttacks(5000L, 1L, null), null, null).size(), 5000);

        expect(queen.checkQueen(new CheckRequest().input("1 1 1 1").output("0")).getVerdict(), Verdict.ACCEPTED);
        var silent = steps.checkSteps(new CheckRequest().input("1\n0 0 0 0").output(""));
        expect(silent.getMismatches().get(0).getGot(), null);
        var halved = attacks.checkAttacks(new CheckRequest().input("2 2").output("6"));
        expect(halved.getMismatches().get(0).getExpected(), "12");

        var backwards = List.of(new StepsCase().x1(1).y1(0).x2(0).y2(0));
        expect(steps.solveStepsEach(backwards, null, null).get(0).getError().getCode(), "unreachable");
        try {
            throw new AssertionError(steps.solveSteps(backwards, null, null));
        } catch (ApiException refusal) {
            var problem = client.getObjectMapper().readValue(refusal.getResponseBody(), ProblemDetails.class);
            expect(problem.getErrors().get(0).getPointer(), "#/0");
        }

        var probes = new ServiceApi(client);
        expect(probes.getHealth().getStatus(), "ok");
        expect(probes.getReady().getStatus(), "ok");
        expect(probes.getMetrics().contains("queenside_"), true);
    }

    private static void expect(Object found, Object wanted) {
        if (!Objects.equals(found, wanted)) {
            throw new AssertionError("expected " + wanted + ", found " + found);
        }
    }
}
