import { closestCenter, DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { addStyle } from "./app.js";
import { mount, useValue } from "./react-form.jsx";

addStyle(".card { display: flex; justify-content: space-between; padding: 12px; border: 1px solid silver; }");

function Card({ id, withHandle }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { transform: CSS.Transform.toString(transform), transition };
  const grip = { ...attributes, ...listeners };
  return (
    <div className="card" ref={setNodeRef} style={style} {...(withHandle ? {} : grip)}>
      {id}
      {withHandle && (
        <button type="button" {...grip}>
          ⠿
        </button>
      )}
    </div>
  );
}

function Steps({ activationConstraint, withHandle }) {
  const [steps, setSteps] = useValue("steps", ["Plan", "Build", "Test", "Ship"]);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint }));
  const onDragEnd = ({ active, over }) => {
    if (over) setSteps(arrayMove(steps, steps.indexOf(active.id), steps.indexOf(over.id)));
  };
  return (
    <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={onDragEnd}>
      <SortableContext items={steps} strategy={verticalListSortingStrategy}>
        {steps.map((id) => (
          <Card key={id} id={id} withHandle={withHandle} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

mount({
  list: () => <Steps activationConstraint={{ distance: 8 }} />,
  handle: () => <Steps withHandle />,
  hold: () => <Steps activationConstraint={{ delay: 400, tolerance: 5 }} />,
});
